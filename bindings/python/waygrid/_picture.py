"""Drawings."""
from __future__ import annotations

from typing import Any, Callable

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._sources import Path, path_bytes


class Picture:
    """What `Grid.draw` gives. A notebook shows it, and `numpy.asarray` gives its pixels.

    It is `width` by `height`, and its top-left corner shows the source's pixel `left`, `top`. One
    source pixel is `scale` of its own; for a huge map, `shrink` source pixels are one.
    """

    __slots__ = ("_rgba", "width", "height", "scale", "shrink", "left", "top")

    def __init__(self, rgba: bytes, width: int, height: int, scale: int, shrink: int, left: int,
                 top: int) -> None:
        self._rgba = rgba
        self.width, self.height = width, height
        self.scale, self.shrink = scale, shrink
        self.left, self.top = left, top

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """A new (height, width, 4) array of RGBA."""
        return np.frombuffer(self._rgba, np.uint8).reshape(self.height, self.width, 4).copy()

    def save(self, path: Path) -> None:
        """Writes a PNG file, whole or not at all."""
        _core.write_png(self._rgba, self.width, self.height, path_bytes(path))

    def encode(self) -> bytes:
        """The bytes of a PNG file."""
        return _core.write_png(self._rgba, self.width, self.height, None)

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.pixels, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return Picture, tuple(getattr(self, name) for name in self.__slots__)

    def __repr__(self) -> str:
        return f"<waygrid.Picture {self.width}x{self.height}>"

    def _repr_png_(self) -> bytes | None:
        return notebook_png(lambda: self)


def notebook_png(draw: Callable[[], Picture]) -> bytes | None:
    """None where there is nothing to draw on or no libpng: a notebook then shows the repr."""
    try:
        return draw().encode()
    except ValueError:
        return None
