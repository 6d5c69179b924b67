"""Pictures as sources: arrays, raw buffers and Pillow images."""
from __future__ import annotations

from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import Axes, Format, whole
from ._sources import Outline, Source, as_array, by_rows, place, size_of, warn

_CHANNELS = {"grey": 1, "grey-alpha": 2, "rgb": 3, "bgr": 3,
             "rgba": 4, "bgra": 4, "rgbx": 4, "bgrx": 4}
_CHOICES = {
    2: "format='grey-alpha'",
    3: "format='bgr' (OpenCV) or format='rgb'",
    4: "format='bgrx' (most screen captures) or 'rgbx' to ignore the fourth byte, or 'bgra' or "
       "'rgba' if it is alpha",
}
_PILLOW_FORMATS = {"L": "grey", "LA": "grey-alpha", "RGB": "rgb", "RGBA": "rgba", "RGBX": "rgbx"}


def is_pillow(image: object) -> bool:
    return hasattr(image, "getbands")


def _deep_grey(image: Any) -> NDArray[Any]:
    """Pillow's modes of one wide sample. It opens 16-bit files as I;16 or as I."""
    samples = np.asarray(image)
    least, most = samples.min(initial=0), samples.max(initial=0)
    is_deep = image.mode.startswith("I;") or (image.mode == "I" and (image.format or most > 255))
    in_fractions = image.mode == "F" and 0 < most <= 1
    if in_fractions or not 0 <= least <= most <= (65535 if is_deep else 255):
        raise ValueError(f"this image of mode {image.mode} runs from {least} to {most}; scale it "
                         "to run from 0 to 255")
    grey: NDArray[Any] = (samples >> 8 if is_deep else samples).astype(np.uint8)
    if "transparency" not in image.info:
        return grey
    return np.dstack([grey, (samples != image.info["transparency"]) * np.uint8(255)])


def _from_pillow(image: Any, format: str | None) -> tuple[NDArray[Any], str]:
    if image.mode.startswith(("I", "F")):
        array = _deep_grey(image)
        own = "grey" if array.ndim == 2 else "grey-alpha"
    else:
        mode = {"1": "L", "La": "LA", "P": "RGBA", "PA": "RGBA", "RGBa": "RGBA"}.get(
            image.mode, image.mode if image.mode in _PILLOW_FORMATS else "RGB")
        if "transparency" in image.info:
            mode = "LA" if mode in ("L", "LA") else "RGBA"
        array = np.asarray(image if mode == image.mode else image.convert(mode))
        own = _PILLOW_FORMATS[mode]
    if format not in (None, own) and (own, format) != ("rgba", "rgbx"):
        raise ValueError(f"a Pillow image knows its format, which is {own!r} here and not "
                         f"{format!r}; leave format out")
    return array, format or own


def _from_buffer(image: Any, format: str | None, width: int | None, height: int | None,
                 stride: int | None) -> NDArray[Any]:
    if format is None or width is None or height is None:
        raise TypeError("raw pixels need a width, a height and a format")
    data = np.frombuffer(image, np.uint8)
    size = _CHANNELS[format]
    row = whole(width, "width", 1) * size
    stride = row if stride is None else whole(stride, "stride", -2**31)
    if abs(stride) < row:
        raise ValueError(f"stride is {stride}, but a row of {width} pixels takes {row} bytes")
    last_row = (whole(height, "height", 1) - 1) * abs(stride)
    # A longer buffer is the usual sign of rows that are padded, or of another format.
    if not last_row + row <= data.size <= last_row + abs(stride):
        raise ValueError(f"{width}x{height} pixels of {format} with a stride of {stride} take "
                         f"{last_row + abs(stride)} bytes, not {data.size}")
    return np.ndarray((height, width, size), np.uint8, data, last_row if stride < 0 else 0,
                      (stride, size, 1))


def _bytes_of(array: NDArray[Any]) -> NDArray[Any]:
    kind = array.dtype.kind
    if array.dtype == np.uint8:
        return array
    if kind == "b":
        return array * np.uint8(255)
    if kind == "u" and array.dtype.itemsize == 2:
        return (array >> 8).astype(np.uint8)
    if kind in "iu" and 0 <= array.min(initial=0) and array.max(initial=0) <= 255:
        return array.astype(np.uint8)
    raise TypeError(f"pixels must be uint8, uint16 or whole numbers from 0 to 255, not these of "
                    f"{array.dtype}; scale them and use astype('uint8')")


def _is_owned(array: NDArray[Any], image: object) -> bool:
    """Whether a reference keeps the memory there, and stops nobody from closing or resizing it."""
    if not isinstance(image, np.ndarray) and not is_pillow(image):
        data = getattr(image, "__array_interface__", {}).get("data")
        if isinstance(data, bytes | bytearray):  # a capture that has its pixels to itself
            return True
    owner: object = array
    while isinstance(owner, np.ndarray | memoryview):
        if isinstance(owner, np.ndarray) and owner.flags.owndata:
            return True
        owner = owner.obj if isinstance(owner, memoryview) else owner.base
    return isinstance(owner, bytes)


def of_pixels(image: object, axes: Axes, left: int, top: int, format: str | None = None,
              width: int | None = None, height: int | None = None,
              stride: int | None = None) -> Source:
    if format is not None and format not in get_args(Format):
        raise ValueError(f"format must be one of {', '.join(get_args(Format))}, not {format!r}")
    if isinstance(image, str) or hasattr(image, "__fspath__"):
        raise TypeError("the image is a path; use Grid.from_file")
    if is_pillow(image):
        array, format = _from_pillow(image, format)
    elif isinstance(image, bytes | bytearray) or (width, height, stride) != (None, None, None):
        array = _from_buffer(image, format, width, height, stride)
    else:
        array = as_array(image, "the image")
        if array.ndim not in (2, 3) or array.shape[2:] not in ((), (1,), (2,), (3,), (4,)):
            raise (TypeError if array.ndim == 0 else ValueError)(
                "the image must have the shape (height, width) or (height, width, 1 to 4), but "
                f"this {type(image).__name__} has {array.shape}")
        array = by_rows(_bytes_of(array), axes)

    channels = 1 if array.ndim == 2 else array.shape[2]
    format = "grey" if format is None and channels == 1 else format
    if format is None:
        raise TypeError(f"say what the image's {channels} channels are: {_CHOICES[channels]}")
    if _CHANNELS[format] != channels:
        choices = _CHOICES.get(channels, "format='grey'")
        raise ValueError(f"format {format!r} does not fit the image's shape, {array.shape}; use "
                         f"{choices}")
    if channels == 3 and array.strides[2] == -1:
        array, format = array[..., ::-1], format[::-1]
    elif channels > 1 and array.strides[2] != 1:
        array = np.ascontiguousarray(array)

    columns, rows = size_of(array)
    if (format in ("rgba", "bgra") and array.size and not array[rows // 2, columns // 2, -1]
            and not array[..., -1].any()):
        warn(f"every pixel of this {format} image is transparent, so no colour matches; if the "
             f"last byte is not alpha, use format='{format[:3]}x'")
    outline = Outline(format, "codes", columns, rows, *place(left, top))
    return Source(_core.source_of_array(array, outline), outline, _is_owned(array, image))
