"""The part of `Grid` that makes it from a source, reads and edits its cells, and pickles it."""
from __future__ import annotations

import copy
import math
import os
import zlib
from typing import Any, Mapping, NamedTuple, Never, Self, Sequence, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _sources
from ._options import (Axes, Cell, Format, GridOptions, Paint, Point, PointLike, UnitOptions,
                       whole)
from ._pixels import is_pillow, of_pixels
from ._rules import spell_rules
from ._sources import File, Outline, Path, Source

_OPEN, _UNKNOWN = _core.CELLS.index("open"), _core.CELLS.index("unknown")


class Reader(NamedTuple):
    """How a grid's source was read, and so how its later frames are."""

    kind: str
    axes: Axes = "yx"
    left: int = 0
    top: int = 0
    details: Mapping[str, Any] = {}

    def read(self, data: Any, options: Mapping[str, object]) -> Source:
        layout = self.axes, self.left, self.top
        match self.kind:
            case "file":
                return _sources.of_file(data, self.details["layer"], options)
            case "pixels":
                return of_pixels(data, *layout, **self.details)
            case "values":
                return _sources.of_values(data, *layout)
            case "occupancy":
                return _sources.of_occupancy(data, *layout, **self.details)
        return _sources.of_numbers(data, self.kind, *layout)


def picture_reader(image: object, axes: Axes = "yx", left: int = 0, top: int = 0,
                   **details: object) -> Reader:
    """For pixels, or for a file's path."""
    if not isinstance(image, str | os.PathLike):
        return Reader("pixels", axes, left, top, details)
    if (axes, left, top) != ("yx", 0, 0) or _given(**details):
        raise TypeError("format, width, height, stride, axes, left and top are not for a file")
    return Reader("file", details={"layer": None})


def _given(**choices: object) -> list[tuple[str, object]]:
    return [(name, value) for name, value in choices.items() if value is not None]


class Cells:
    # This leaves a grid's __dict__ to what its user or a subclass adds.
    __slots__ = ("_handle", "_width", "_height", "_dtype", "_reader", "_outline", "_options",
                 "_backdrop", "_first_revision")
    _handle: _core._Grid
    _dtype: np.dtype[Any]  # of points
    _backdrop: _core._Source | None

    def __init__(self, *unnamed: Never, walls: ArrayLike | None = None,
                 walkable: ArrayLike | None = None, weights: ArrayLike | None = None,
                 axes: Axes = "yx", left: int = 0, top: int = 0,
                 **options: Unpack[GridOptions]) -> None:
        if unnamed:
            raise TypeError("say what the array means: Grid(walls=a) if true is wall, "
                            "Grid(walkable=a) if true is open, or Grid(weights=a)")
        given = _given(walls=walls, walkable=walkable, weights=weights)
        if len(given) != 1:
            raise TypeError("Grid takes exactly one of walls=, walkable= and weights=")
        self._read(Reader(given[0][0], axes, left, top), given[0][1], options)

    def _read(self, reader: Reader, data: object, options: Mapping[str, object]) -> Self:
        source = reader.read(data, options)
        return self._create(reader, source, spell_rules(options, source.outline.holds))

    def _create(self, reader: Reader, source: Source, options: Mapping[str, object]) -> Self:
        self._handle, self._width, self._height, plain = _core.create_grid(source.handle, options)
        self._dtype = np.dtype(np.int64 if plain else np.float64)
        self._reader, self._outline, self._options = reader, source.outline, copy.deepcopy(options)
        self._backdrop = source.handle if source.is_backdrop else None
        self._first_revision = 0
        return self

    # ---- Other sources ----

    @classmethod
    def from_pixels(cls, image: object, format: Format | None = None, *, width: int | None = None,
                    height: int | None = None, stride: int | None = None, axes: Axes = "yx",
                    left: int = 0, top: int = 0, **options: Unpack[GridOptions]) -> Self:
        """From a Pillow image, an array or screen capture, or raw bytes, by colour rules.

        An array with channels needs a `format`: "bgr" for OpenCV, "bgrx" for most captures, whose
        fourth byte is not alpha. Raw bytes also need `width` and `height`, and `stride` if their
        rows are padded. The first pixel is (`left`, `top`). With no rule, dark pixels are walls.
        """
        details = {"format": format, "width": width, "height": height, "stride": stride}
        return cls.__new__(cls)._read(Reader("pixels", axes, left, top, details), image, options)

    @classmethod
    def from_file(cls, file: File, *, layer: str | Sequence[str] | None = None,
                  weights: bool = False, **options: Unpack[GridOptions]) -> Self:
        """From a picture, a ROS map, a Tiled level or a text grid: a path or an open file.

        `layer` picks Tiled layers. With `weights`, a text grid's numbers are weights.
        """
        reader = Reader("file", details={"layer": layer})
        return cls.__new__(cls)._read(reader, file, {**options, "weights": weights})

    @classmethod
    def from_values(cls, values: ArrayLike, *, weights: bool = False, axes: Axes = "yx",
                    left: int = 0, top: int = 0, **options: Unpack[GridOptions]) -> Self:
        """From tile numbers, or from rows of text, by the rules `wall`, `floor` and `terrain`.

        With no rule, 0, "." and space are open, 1 and "#" are walls, and all else is an error.
        """
        reader = Reader("values", axes, left, top)
        return cls.__new__(cls)._read(reader, values, {**options, "weights": weights})

    @classmethod
    def from_occupancy(cls, occupancy: ArrayLike, *, width: int | None = None,
                       yaw: float | None = None, axes: Axes = "yx", left: int = 0, top: int = 0,
                       **options: Unpack[GridOptions]) -> Self:
        """From values as ROS publishes them: -1 is unknown, and `threshold` (65) or more is wall.

        The row of least y comes first. Flat data needs a `width`. `cell_size`, `origin` and `yaw`,
        in radians, are the message's resolution and origin.
        """
        if yaw is not None:
            options["y_up"] = True
        details = {"width": width, "yaw": yaw, "y_up": bool(options.get("y_up"))}
        reader = Reader("occupancy", axes, left, top, details)
        return cls.__new__(cls)._read(reader, occupancy, options)

    @classmethod
    def blank(cls, width: int, height: int, *, axes: Axes = "yx", left: int = 0, top: int = 0,
              **options: Unpack[GridOptions]) -> Self:
        """All unknown, to paste frames into."""
        _sources.by_rows(np.empty((0, 0)), axes)
        outline = Outline("blank", "codes", whole(width, "width", 1), whole(height, "height", 1),
                          *_sources.place(left, top))
        return cls.__new__(cls)._create(Reader("pixels", axes, left, top),
                                        _sources.of_outline(outline),
                                        spell_rules(options, outline.holds))

    # ---- Looking ----

    @property
    def width(self) -> int:
        """In cells."""
        return self._width

    @property
    def height(self) -> int:
        """In cells."""
        return self._height

    @property
    def revision(self) -> int:
        """Rises with every edit."""
        return self._first_revision + _core.revision(self._handle)

    def _row(self, row: int) -> int:
        """Between the library's rows, from the top, and those of the array that was given."""
        return self._height - 1 - row if self._reader.details.get("y_up") else row

    def _as_given(self, rows: NDArray[Any]) -> NDArray[Any]:
        return _sources.by_rows(rows[::-1] if self._row(0) else rows, self._reader.axes)

    def locate(self, point: PointLike) -> tuple[int, int] | None:
        """The column and row, in this grid's arrays, of the cell at (x, y); None outside."""
        cell = _core.locate(self._handle, point)
        return None if cell is None else (cell[0], self._row(cell[1]))

    def _place(self, column: int, row: int) -> tuple[Point, tuple[int, int, int, int]]:
        return _core.place_cell(self._handle, whole(column, "column", 0, self._width - 1),
                                self._row(whole(row, "row", 0, self._height - 1)))

    def point(self, column: int, row: int) -> Point:
        """The (x, y) by which a cell is reported."""
        return self._place(column, row)[0]

    def bounds(self, column: int, row: int) -> tuple[int, int, int, int]:
        """The source pixels that a cell covers: left, top, right and bottom, all included."""
        return self._place(column, row)[1]

    def get(self, point: PointLike, **options: Unpack[UnitOptions]) -> Cell:
        """What the cell at (x, y) is. Given a unit's options, it may also be "margin"."""
        if not options:
            return _core.get_cell(self._handle, point)[0]
        cell = _core.locate(self._handle, point)
        cells = np.empty(self._width, np.uint8)
        _core.read_rows(self._handle, options, cell[1] if cell else -1, cells)
        return _core.CELLS[int(cells[cell[0] if cell else 0])]

    def weight(self, point: PointLike) -> float:
        """The weight of the cell at (x, y); infinite unless it is open."""
        cell, weight = _core.get_cell(self._handle, point)
        return weight if cell == "open" else math.inf

    def _unit_cells(self, options: Mapping[str, object]) -> NDArray[np.uint8]:
        cells = np.empty((self._height, self._width), np.uint8)
        _core.read_rows(self._handle, options, 0, cells)
        return self._as_given(cells)

    def _all_cells(self) -> tuple[NDArray[np.uint8], NDArray[np.float32], int]:
        cells = np.empty((self._height, self._width), np.uint8)
        weights = np.ones(cells.shape, np.float32)
        return cells, weights, _core.read_cells(self._handle, cells, weights)

    def walls(self, **options: Unpack[UnitOptions]) -> NDArray[np.bool_]:
        """A new array that is true for each cell where the unit cannot stand."""
        return np.not_equal(self._unit_cells(options), _OPEN)

    def unknown(self) -> NDArray[np.bool_]:
        """A new array that is true for each unknown cell."""
        plain = {"unknown": "wall", "clearance": 0, "size": 1, "keep_away": 0}
        return np.equal(self._unit_cells(plain), _UNKNOWN)

    def weights(self) -> NDArray[np.float32]:
        """A new array of each cell's weight; infinite unless it is open."""
        cells, weights, _ = self._all_cells()
        weights[cells != _OPEN] = math.inf
        return self._as_given(weights)

    def sees(self, start: PointLike, goal: PointLike, **options: Unpack[UnitOptions]) -> bool:
        """Whether the straight leg between two points is clear, by the rule of smooth legs."""
        return _core.sees(self._handle, start, goal, options)

    def save(self, path: Path, **options: Unpack[UnitOptions]) -> None:
        """Writes `walls` as .map, .csv or .png, by the path's ending."""
        _core.save_cells(self._handle, _sources.path_bytes(path), options)

    # ---- Editing ----

    def set(self, point: PointLike, cell: Paint, weight: float = 1) -> None:
        """Makes the cell at (x, y) "open", with a weight, "wall" or "unknown"."""
        _core.set_cell(self._handle, point, cell, weight)

    def set_rect(self, corner: PointLike, opposite: PointLike, cell: Paint,
                 weight: float = 1) -> None:
        """The same for a rectangle, both corners included. It may reach outside the map."""
        _core.set_rect(self._handle, corner, opposite, cell, weight)

    def set_disc(self, center: PointLike, radius: float, cell: Paint, weight: float = 1) -> None:
        """The same for the cells whose centres are within `radius`."""
        _core.set_disc(self._handle, center, radius, cell, weight)

    def paste(self, frame: Cells, offset: PointLike = (0, 0)) -> None:
        """Copies what another grid knows, so that its point p lands on p + offset."""
        if not isinstance(frame, Cells):
            raise TypeError(f"the frame must be a Grid, not {type(frame).__name__}")
        _core.paste(self._handle, frame._handle, offset)

    def _frame_reader(self, image: object, format: Format | None) -> Reader:
        """What is not said of another picture is as it was for the first."""
        details = dict(self._reader.details) if self._reader.kind == "pixels" else {}
        if format is not None:
            details["format"] = format
        elif is_pillow(image):
            no_alpha = details.get("format") in ("rgbx", "bgrx")
            details["format"] = "rgbx" if no_alpha and getattr(image, "mode") == "RGBA" else None
        return Reader("pixels", self._reader.axes, self._outline.left, self._outline.top, details)

    def load(self, frame: object = None, format: Format | None = None, *,
             walls: ArrayLike | None = None, walkable: ArrayLike | None = None,
             weights: ArrayLike | None = None) -> None:
        """Reads a new frame of the same size into the grid, by the options that made it.

        `frame` is read as the first source was, so `format` need not be repeated.
        """
        given = _given(frame=frame, walls=walls, walkable=walkable, weights=weights)
        if len(given) != 1:
            raise TypeError("load takes exactly one of a frame, walls=, walkable= and weights=")
        (kind, data), reader = given[0], self._reader
        if kind != "frame":
            if reader.details.get("y_up"):
                raise TypeError("a grid that was made from an occupancy loads only an occupancy")
            reader = Reader(kind, reader.axes, self._outline.left, self._outline.top)
        elif format is not None or (is_pillow(data) and reader.kind in ("file", "pixels")):
            reader = self._frame_reader(data, format)
        source = reader.read(data, self._options)
        _core.load(self._handle, source.handle)
        self._backdrop = source.handle if source.is_backdrop else None

    # ---- Pickling: the options, which bring the frame and the rules, and then every cell ----

    def __getstate__(self) -> tuple[Any, ...]:
        cells, weights, revision = self._all_cells()
        packed = zlib.compress(weights.astype("<f4").data, 1) if np.any(weights != 1) else None
        return (tuple(self._reader), tuple(self._outline), self._options,
                self._first_revision + revision, zlib.compress(cells.data, 1), packed, vars(self))

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        reader, outline, options, revision, cells, weights, added = state
        self._create(Reader(*reader), _sources.of_outline(Outline(*outline)), options)
        kinds = np.frombuffer(zlib.decompress(cells), np.uint8)
        values = (np.ones(kinds.size, np.float32) if weights is None
                  else np.frombuffer(zlib.decompress(weights), "<f4").astype(np.float32))
        _core.write_cells(self._handle, kinds, values)
        self._first_revision = revision - _core.revision(self._handle)
        vars(self).update(added)
