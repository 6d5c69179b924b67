"""A file to read, with what must come of it."""

from dataclasses import dataclass

# The grid that most samples hold. No turn or flip of it is the same.
GRID = ["01000", "01010", "00011", "11000"]


@dataclass
class Sample:
    reader: str
    name: str
    data: bytes
    rows: list[str] | None = None  # the grid; or for queries, each as "x1,y1,x2,y2"
    refusal: str = ""  # instead, words of the message
    options: str = ""
    warning: str = ""
    companion: bytes = b""  # map.pgm, beside the file
