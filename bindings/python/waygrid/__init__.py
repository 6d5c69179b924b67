"""A picture or a grid goes in, the shortest route comes out.

    >>> import waygrid
    >>> grid = waygrid.Grid(walls=[[0, 1, 0], [0, 0, 0]])
    >>> grid.path((0, 0), (2, 0), diagonal="never").cost
    4.0

Points are (x, y) everywhere, while arrays are indexed [y, x] unless a grid has axes="xy".
"""
from . import _core
from ._field import Field
from ._grid import Grid
from ._index import Index
from ._options import FieldOptions, GridOptions, RouteOptions, UnitOptions
from ._picture import Picture
from ._route import Route, Routes, Search, Steering
from ._tools import Color, Queries, colors, navigate, queries

__version__ = _core.VERSION

__all__ = [
    "Color",
    "Field",
    "FieldOptions",
    "Grid",
    "GridOptions",
    "Index",
    "Picture",
    "Queries",
    "Route",
    "RouteOptions",
    "Routes",
    "Search",
    "Steering",
    "UnitOptions",
    "colors",
    "navigate",
    "queries",
]
