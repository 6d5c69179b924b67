"""Fields: the cost from the nearest source to every cell."""
from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Mapping, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import FieldOptions, Point, PointLike, PointsLike
from ._picture import Picture, notebook_png

if TYPE_CHECKING:
    from ._grid import Grid


class Field:
    """What `Grid.field` gives. It is a snapshot, which later edits of the grid do not change."""

    _sources: Any
    _options: Mapping[str, object]
    _revision: int  # of the grid when it was filled

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        # A field that was pickled after its grid had changed has no handle, only these arrays.
        self._handle: _core._Field | None = None
        self._arrays: dict[str, NDArray[Any]] = {}

    def fill(self, sources: PointsLike, **options: Unpack[FieldOptions]) -> None:
        """Works the field out again, in the memory that it has."""
        handle = self._handle or _core.create_field(self._grid._handle)
        self._revision = _core.fill_field(handle, sources, options)
        self._handle, self._arrays = handle, {}
        self._sources, self._options = np.array(sources, np.float64), options

    def _rows(self, name: str) -> NDArray[Any]:
        arrays, grid = self._arrays, self._grid
        if name not in arrays:
            assert self._handle is not None
            if name == "costs":
                rows = np.empty((grid.height, grid.width))
                _core.read_costs(self._handle, rows)
            else:
                rows = np.empty((grid.height, grid.width, 2))
                _core.read_steps(self._handle, rows)
                rows = rows.astype(grid._dtype, copy=False)
            arrays[name] = rows
        view = arrays[name].view()
        view.flags.writeable = False
        return view

    @property
    def costs(self) -> NDArray[np.float64]:
        """Every cell's cost, indexed as the grid's arrays are; infinite where there is no way."""
        return self._grid._as_given(self._rows("costs"))

    @property
    def steps(self) -> NDArray[Any]:
        """Every cell's next point as x, y along a last axis; its own where there is no way.

        `crowd = field.steps[crowd[:, 1], crowd[:, 0]]` moves an (n, 2) array of points one step,
        on a grid whose points are its columns and rows.
        """
        return self._grid._as_given(self._rows("steps"))

    def cost(self, point: PointLike) -> float:
        """The cost at (x, y); infinite on a wall, cut off, past `max_cost` or outside the map."""
        if self._handle is not None:
            return _core.field_cost(self._handle, point)
        cell = _core.locate(self._grid._handle, point)
        return math.inf if cell is None else float(self._arrays["costs"][cell[::-1]])

    def next(self, point: PointLike) -> Point | None:
        """The next cell on a cheapest way to a source; at a source, itself; None with no way."""
        if self._handle is not None:
            return _core.field_next(self._handle, point)
        cell = _core.locate(self._grid._handle, point)
        if cell is None or math.isinf(self.cost(point)):
            return None
        x, y = self._arrays["steps"][cell[::-1]].tolist()
        return x, y

    def draw(self) -> Picture:
        """A heat map; `Grid.draw` has more choices."""
        return self._grid.draw(field=self)

    def _drawn_on(self, grid: Grid) -> _core._Field:
        if self._grid is not grid:
            raise ValueError("the field belongs to another grid")
        if self._handle is None:
            raise ValueError("this field was pickled after its grid had changed; fill it again to "
                             "draw it")
        return self._handle

    def __getstate__(self) -> tuple[Any, ...]:
        current = self._handle is not None and self._revision == _core.revision(self._grid._handle)
        arrays = {} if current else {name: self._rows(name) for name in ("costs", "steps")}
        return self._grid, self._sources, self._options, arrays

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._grid, self._sources, self._options, self._arrays = state
        self._handle = None
        if not self._arrays:
            self.fill(self._sources, **state[2])

    def __repr__(self) -> str:
        count = self._sources.size // 2
        return (f"<waygrid.Field {self._grid.width}x{self._grid.height} from {count} "
                f"source{'' if count == 1 else 's'}>")

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self.draw)
