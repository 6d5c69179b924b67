"""The grid, and the questions that it answers."""
from __future__ import annotations

from typing import Any, Callable, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._cells import Cells
from ._field import Field
from ._index import Index, handle_of
from ._options import (FieldOptions, PointLike, PointsLike, RouteOptions, UnitOptions, in_scope,
                       whole)
from ._picture import Picture, notebook_png
from ._route import FACT_COUNT, Route, Routes, Search
from ._sources import File, name_and_contents


def _budget(value: float | None, name: str) -> int:
    if value is not None and not value >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value}")
    return -1 if value is None else int(min(value, 2**62))


class Grid(Cells):
    """A map to find routes on. Points are (x, y), with x to the right and y down.

    Give exactly one of these arrays, of any numeric type and layout. It is indexed [y, x], or
    [x, y] with axes="xy", and so are the arrays that the grid gives back. The grid does not follow
    later changes to it.

        walls       all but 0 is wall
        walkable    all but 0 is open
        weights     what it costs to cross a cell; 0, negative and infinite are walls

    Its first cell is (`left`, `top`). The options are listed by `GridOptions`; those that say how a
    unit moves, such as `diagonal`, become the defaults of queries. For other sources, see
    `from_pixels`, `from_file`, `from_values`, `from_occupancy` and `blank`.

    Threads may share a grid: an edit waits for the queries that are under way.
    """

    def path(self, start: PointLike, goal: PointsLike, *, index: Index | None = None,
             **options: Unpack[RouteOptions]) -> Route:
        """A cheapest route from (x, y) to (x, y), or to the cheapest of several goals.

        The result is true only if the goal was reached. `RouteOptions` lists the options, such as
        clearance=2, nearest=True and points="smooth".
        """
        answer = _core.find(self._handle, start, goal, options,
                            None if index is None else handle_of(index))
        return Route(self, (start, goal, options), self._dtype, answer)

    def batch(self, queries: ArrayLike, *, index: Index | None = None,
              **options: Unpack[RouteOptions]) -> Routes:
        """A route for each row x1, y1, x2, y2 of an (n, 4) array. Ctrl-C stops it.

        With points="none", only the costs are found.
        """
        ends = np.asarray(queries)
        if ends.dtype.kind not in "iuf":
            raise TypeError(f"the queries must be numbers, not {ends.dtype}")
        if ends.shape[1:] not in ((4,), (2, 2)) and ends.shape != (0,):
            raise ValueError("the queries must be an (n, 4) array of x1, y1, x2, y2, but their "
                             f"shape is {ends.shape}")
        ends = np.array(ends, np.float64, order="C").reshape(-1, 4)
        facts = np.empty((len(ends), FACT_COUNT))
        points = _core.find_many(self._handle, ends, facts, options, handle_of(index))
        return Routes(self, ends, options, facts, points)

    def search(self, start: PointLike, goal: PointsLike, *, index: Index | None = None,
               **options: Unpack[RouteOptions]) -> Search:
        """As `path`, but in slices of bounded work, so that a game keeps its frame rate."""
        handle = _core.begin_search(self._handle, start, goal, options, handle_of(index))
        return Search(self, (start, goal, options), handle)

    def field(self, sources: PointsLike, **options: Unpack[FieldOptions]) -> Field:
        """The cost to every cell from (x, y), or from the nearest of several points."""
        field = Field(self)
        field.fill(sources, **options)
        return field

    def prepare(self, *, max_bytes: float | None = None, max_work: float | None = None,
                progress: Callable[[float], object] | None = None,
                **options: Unpack[UnitOptions]) -> Index:
        """Builds an index, which answers in microseconds until the grid is edited.

        Past `max_bytes` or `max_work` it builds a cheaper one that is still exact. `progress` is
        called with the fraction done. An exception in it stops the build, as Ctrl-C does.
        """
        if progress is not None and not callable(progress):
            raise TypeError(f"progress must be a function, not {progress!r}")
        budgets = _budget(max_bytes, "max_bytes"), _budget(max_work, "max_work")
        return Index(self, options, _core.build_index(self._handle, options, *budgets, progress))

    def load_index(self, file: File, **options: Unpack[UnitOptions]) -> Index:
        """Reads a saved index, after checking that it was made for this map and these options."""
        prepared = _core.load_index(self._handle, options, *name_and_contents(file))
        return Index(self, options, prepared)

    def draw(self, route: Route | PointsLike | None = None, *, field: Field | None = None,
             reach: Field | None = None, start: PointsLike | None = None,
             goal: PointsLike | None = None, trail: PointsLike | None = None,
             scale: int | None = None, background: object = None,
             **options: Unpack[RouteOptions]) -> Picture:
        """Draws the walls and the margin, and what is given.

        A `Route` brings its ends and its options and, if it missed, shades what could be reached.
        `field` is a heat map, `reach` a field to shade, and `trail` a thin line. `scale` is picture
        pixels for one source pixel. The picture that the grid was read from shows through, unless
        `background` is False or another: a Pillow image, or an array in the same format.
        """
        for name, value in ("field", field), ("reach", reach):
            if value is not None and not isinstance(value, Field):
                raise TypeError(f"{name} must be a Field, not {type(value).__name__}")
        asked: dict[str, Any] = dict(options)
        line: Any = route
        if isinstance(route, Route):
            first, last, given = route._asked
            start, goal = first if start is None else start, last if goal is None else goal
            asked, line = {**given, **options}, route.points
            if reach is None and field is None and route.reason not in (None, "start-blocked"):
                reach = self.field(first, **in_scope(asked, "unit", "field"))
        elif field is not None:
            start = field._sources if start is None else start
            asked = {**field._options, **options}
        legs = np.diff(np.reshape([] if line is None else line, (-1, 2)).astype(float), axis=0)
        return Picture(*_core.draw(
            self._handle, asked, self._background(background),
            None if field is None else field._drawn_on(self),
            None if reach is None else reach._drawn_on(self),
            line, float(np.hypot(*legs.T).sum()), start, goal, trail,
            0 if scale is None else whole(scale, "scale", 1)))

    def _background(self, image: object) -> _core._Source | None:
        if image is None or image is False:
            return self._backdrop if image is None else None
        return self._picture_reader(image, None).read(image, {}).handle

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options.items()
                          if value is not None and value is not False)
        axes = ", axes='xy'" if self._reader.axes == "xy" else ""
        return f"<waygrid.Grid {self.width}x{self.height} cells{axes}{options}>"

    def _repr_png_(self) -> bytes | None:
        return notebook_png(self.draw)
