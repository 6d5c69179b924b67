"""Routes: one, many, and one that is found in slices."""
from __future__ import annotations

import math
import operator
import struct
from typing import (TYPE_CHECKING, Any, Iterator, Mapping, NamedTuple, Sequence, SupportsIndex,
                    overload)

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import Note, Point, PointLike, Reason, SearchStatus, State, Status
from ._picture import Picture, notebook_png

if TYPE_CHECKING:
    from ._grid import Grid

# A route's facts are doubles in this order, as core/route.c writes them.
FACT_COUNT = 10
(_STATUS, _REASON, _NOTES, _GOAL, _COST, _LENGTH, _EXPANDED, _UNKNOWN_X, _UNKNOWN_Y,
 _COUNT) = range(FACT_COUNT)
_FOUND = _core.STATUSES.index("found")
_POINT_BYTES = 16
_fact = struct.Struct("d").unpack_from

Asked = tuple[Any, Any, Mapping[str, object]]  # the start, the goals and the options


def _point_array(points: bytes, dtype: np.dtype[Any]) -> NDArray[Any]:
    return np.ndarray((len(points) // _POINT_BYTES, 2), dtype, points)


class Steering(NamedTuple):
    """Which way to go now.

    Push along `direction`, a unit vector towards `point`, while `state` is "on-route". Plan again
    on "off-route" or "blocked", and stop on "arrived". `remaining` is the distance left.
    """

    state: State
    point: Point
    direction: tuple[float, float]
    remaining: float


class Route:
    """What `Grid.path` gives. It is true only if the goal was reached, and iterates as (x, y).

    A pickled route leaves its grid behind, so that it is cheap to return from a worker process.
    Like one from `Grid.batch`, it has every attribute but cannot steer.
    """

    __slots__ = ("_grid", "_asked", "_dtype", "_handle", "_facts", "_points", "_explanation",
                 "__weakref__")
    _explanation: str | None

    def __init__(self, grid: Grid | None, asked: Asked, dtype: np.dtype[Any],
                 answer: tuple[_core._Route | None, bytes, bytes]) -> None:
        self._grid = grid
        self._asked = asked
        self._dtype = dtype
        self._handle, self._facts, self._points = answer

    def _number(self, position: int) -> float:
        number: float = _fact(self._facts, 8 * position)[0]
        return number

    @property
    def status(self) -> Status:
        """Either "found", "none" or, if `nearest` ended somewhere else, "partial"."""
        return _core.STATUSES[int(self._number(_STATUS))]

    @property
    def reason(self) -> Reason | None:
        """Why the goal was missed; None if it was reached."""
        return _core.REASONS[int(self._number(_REASON))]

    @property
    def cost(self) -> float:
        """Of the route over the grid; infinite if there is none."""
        return self._number(_COST)

    @property
    def length(self) -> float:
        """Of the legs between `points`."""
        return self._number(_LENGTH)

    @property
    def points(self) -> NDArray[Any]:
        """A read-only (n, 2) array of x, y: int64, or float64 on a grid with a world frame.

        The cells of an array that is indexed [y, x] are `array[points[:, 1], points[:, 0]]`.
        """
        return _point_array(self._points, self._dtype)

    @property
    def goal(self) -> int | None:
        """Which of the goals was reached or approached, from 0."""
        goal = int(self._number(_GOAL))
        return None if goal < 0 else goal

    @property
    def notes(self) -> tuple[Note, ...]:
        """What was done to the ends, such as "start-snapped"."""
        bits = int(self._number(_NOTES))
        return tuple(note for bit, note in enumerate(_core.NOTES) if bits >> bit & 1)

    @property
    def unknown_at(self) -> Point | None:
        """The first unknown cell on the route."""
        x, y = self._number(_UNKNOWN_X), self._number(_UNKNOWN_Y)
        if math.isnan(x):
            return None
        return (int(x), int(y)) if self._dtype.kind == "i" else (x, y)

    @property
    def expanded(self) -> int:
        """How many nodes the search expanded."""
        return int(self._number(_EXPANDED))

    def steer(self, position: PointLike, lookahead: float) -> Steering:
        """Heads for the farthest point of the route in clear sight and within `lookahead`.

        The route remembers how far it has been walked and never leads back. It sees later edits.
        """
        if self._handle is None:
            raise ValueError("only a route from Grid.path or Grid.search steers, not one that was "
                             "pickled or found in a batch")
        return Steering(*_core.steer(self._handle, position, lookahead))

    def explain(self) -> str | None:
        """Says for people why the goal was missed and what would help; None if it was reached."""
        if self:
            return None
        if self._grid is not None and self._handle is not None:
            return _core.explain(self._handle, self._grid._backdrop)
        return getattr(self, "_explanation", f"the goal was missed: {self.reason}")

    def draw(self) -> Picture:
        """The route over its grid; `Grid.draw` has more choices."""
        if self._grid is None:
            raise ValueError("a pickled route has no grid; use grid.draw(route)")
        return self._grid.draw(self)

    def __bool__(self) -> bool:
        return self._number(_STATUS) == _FOUND

    def __len__(self) -> int:
        return len(self._points) // _POINT_BYTES

    def __iter__(self) -> Iterator[Point]:
        return zip(*self.points.T.tolist())

    def __reduce__(self) -> tuple[Any, ...]:
        return (Route, (None, self._asked, self._dtype, (None, self._facts, self._points)),
                (None, {"_explanation": self.explain()}))

    def __repr__(self) -> str:
        words = f"{self.status}" if self else f"{self.status} ({self.reason})"
        if self.status != "none":
            words += f", cost {self.cost:.6g}"
        if self._points:
            (x1, y1), (x2, y2) = self.points[[0, -1]].tolist()
            words += (f", {len(self)} point{'s' * (len(self) > 1)} from ({x1:.8g}, {y1:.8g}) to "
                      f"({x2:.8g}, {y2:.8g})")
        return f"<waygrid.Route {words}>"

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self.draw)


class Routes(Sequence[Route]):
    """What `Grid.batch` gives: a `Route` for each query, in order, and arrays of their totals."""

    def __init__(self, grid: Grid, ends: NDArray[np.float64], options: Mapping[str, object],
                 facts: NDArray[np.float64], points: bytes) -> None:
        self._grid: Grid | None = grid
        self._dtype = grid._dtype
        self._ends, self._options, self._facts, self._points = ends, options, facts, points
        self._stops = _POINT_BYTES * np.cumsum(facts[:, _COUNT], dtype=np.int64)

    @property
    def found(self) -> NDArray[np.bool_]:
        """Whether each goal was reached."""
        return np.equal(self._facts[:, _STATUS], _FOUND)

    @property
    def costs(self) -> NDArray[np.float64]:
        """Each route's cost; infinite where there is none."""
        return self._facts[:, _COST].copy()

    @property
    def lengths(self) -> NDArray[np.float64]:
        """Each route's length."""
        return self._facts[:, _LENGTH].copy()

    def __len__(self) -> int:
        return len(self._facts)

    @overload
    def __getitem__(self, position: SupportsIndex) -> Route:
        ...

    @overload
    def __getitem__(self, position: slice) -> list[Route]:
        ...

    def __getitem__(self, position: SupportsIndex | slice) -> Route | list[Route]:
        if isinstance(position, slice):
            return [self[each] for each in range(len(self))[position]]
        number = operator.index(position)
        facts, stop = self._facts[number], self._stops[number]
        x1, y1, x2, y2 = self._ends[number].tolist()
        points = self._points[stop - _POINT_BYTES * int(facts[_COUNT]):stop]
        return Route(self._grid, ((x1, y1), (x2, y2), self._options), self._dtype,
                     (None, facts.tobytes(), points))

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_grid": None}

    def __repr__(self) -> str:
        return f"<waygrid.Routes {np.count_nonzero(self.found)} found of {len(self)}>"


class Search:
    """What `Grid.search` gives: a route that is found a slice at a time."""

    def __init__(self, grid: Grid, asked: Asked, handle: _core._Search) -> None:
        self._grid, self._asked, self._handle = grid, asked, handle
        self._status: SearchStatus = "in-progress"
        self._route: Route | None = None

    @property
    def status(self) -> SearchStatus:
        """What the last step returned."""
        return self._status

    @property
    def route(self) -> Route | None:
        """The answer, once the search has finished."""
        return self._route

    def step(self, work: float = 1000) -> SearchStatus:
        """Expands about `work` nodes, and returns "in-progress" or the route's status.

        "stale" means that the grid has been edited: begin another search.
        """
        if not work >= 1:
            raise ValueError(f"work must be at least 1, not {work}")
        if self._status == "in-progress":
            status, answer = _core.step_search(self._handle, int(min(work, 2**62)))
            if answer is not None:
                self._route = Route(self._grid, self._asked, self._grid._dtype, answer)
                self._status = status
            elif status == "stale":
                self._status = status
        return self._status

    def visited(self) -> NDArray[Any]:
        """The cells queued so far, as an (n, 2) array of x, y in no order."""
        return _point_array(_core.visited(self._handle), self._grid._dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a search cannot be pickled or copied; its route can")

    def __repr__(self) -> str:
        return f"<waygrid.Search {self._status}>"
