from typing import Any, Callable, Mapping, NewType, TypeVar

from numpy.typing import NDArray

from ._grid import Grid
from ._options import Cell, Note, Point, Reason, SearchStatus, State, Status
from ._route import Route
from ._sources import Outline

_Source = NewType("_Source", object)
_Grid = NewType("_Grid", object)
_Search = NewType("_Search", object)
_Field = NewType("_Field", object)
_Index = NewType("_Index", object)
_Options = Mapping[str, object]
_Array = NDArray[Any]
_Prepared = tuple[_Index, str, int, int]  # with its kind, its size and the grid's revision
_Outline = tuple[str, str, int, int, int, int, float, tuple[float, float], float]
_Kind = TypeVar("_Kind")

VERSION: str
OPTIONS: list[tuple[str, str, str | None, int]]  # name, kind, value and scopes
SCOPES: dict[str, int]
STATUSES: list[Status]
CELLS: list[Cell]

check_options: Callable[[_Options, int], None]

source_of_array: Callable[[_Array | None, Outline], _Source]
source_of_file: Callable[[bytes, bytes | None, tuple[str, ...], _Options],
                         tuple[_Source, _Outline, str | None]]
read_queries: Callable[[bytes, bytes | None], tuple[bytearray, tuple[int, int], str | None]]
find_colors: Callable[[_Source, _Options, int, object], list[tuple[int, float, str]]]

create_grid: Callable[[_Source, _Options], tuple[_Grid, int, int, bool]]
revision: Callable[[_Grid], int]
locate: Callable[[_Grid, object], tuple[int, int] | None]
place_cell: Callable[[_Grid, int, int], tuple[Point, tuple[int, int, int, int]]]
set_cell: Callable[[_Grid, object, str, float], None]
set_rect: Callable[[_Grid, object, object, str, float], None]
set_disc: Callable[[_Grid, object, float, str, float], None]
load: Callable[[_Grid, _Source], None]
paste: Callable[[_Grid, _Grid, object], None]

get_cell: Callable[[_Grid, object], tuple[Cell, float]]
read_rows: Callable[[_Grid, _Options, int, _Array], None]
sees: Callable[[_Grid, object, object, _Options], bool]
save_cells: Callable[[_Grid, bytes, _Options], None]
read_cells: Callable[[_Grid, _Array, _Array], int]
write_cells: Callable[[_Grid, _Array, _Array], None]

find: Callable[[_Grid, object, object, _Options, _Index | None, type[Route], Grid], Route]
find_many: Callable[[_Grid, _Array, _Array, int, int, _Options, _Index | None, list[bool]], bytes]
begin_search: Callable[[_Grid, object, object, _Options, _Index | None], _Search]
step_search: Callable[[_Search, int, _Options, type[Route], Grid],
                      tuple[SearchStatus, Route | None]]
visited: Callable[[_Search], _Array]

create_field: Callable[[_Grid], _Field]
fill_field: Callable[[_Field, object, _Options], int]
field_cost: Callable[[_Field, object], float]
field_next: Callable[[_Field, object], Point | None]
read_costs: Callable[[_Field, _Array], None]
read_steps: Callable[[_Field, _Array], None]

build_index: Callable[[_Grid, _Options, int, int, Callable[[float], object] | None], _Prepared]
load_index: Callable[[_Grid, _Options, bytes, bytes | None], _Prepared]
save_index: Callable[[_Index, bytes], None]
encode_index: Callable[[_Index], bytes]

draw: Callable[[_Grid, _Options, _Source | None, _Field | None, _Field | None, object, object,
                object, object, int], tuple[bytes, int, int, int, int, int, int]]
write_png: Callable[[bytes, int, int, bytes | None], bytes]


class Answer:
    _grid: Grid | None
    _ends: bytes  # the start and the goals
    _options: _Options
    _steers: bool  # and explains: it was neither pickled nor found in a batch

    def __new__(cls: type[_Kind], grid: Grid | None, ends: bytes, options: _Options, facts: bytes,
                points: bytes, whole: bool, /) -> _Kind: ...

    @property
    def status(self) -> Status: ...
    @property
    def reason(self) -> Reason | None: ...
    @property
    def cost(self) -> float: ...
    @property
    def length(self) -> float: ...
    @property
    def points(self) -> _Array: ...
    @property
    def goal(self) -> int | None: ...
    @property
    def notes(self) -> tuple[Note, ...]: ...
    @property
    def unknown_at(self) -> Point | None: ...
    @property
    def expanded(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __len__(self) -> int: ...
    def _parts(self) -> tuple[bytes, _Options, bytes, bytes, bool]: ...
    def _explain(self, backdrop: _Source | None, /) -> str | None: ...

    def _steer(self, position: object, lookahead: float,
               /) -> tuple[State, Point, tuple[float, float], float]: ...
