"""Arrays of every type and layout give the same grid."""
import array

import numpy as np
import pytest
from waygrid import Grid

from support import clutter

WALLS = clutter(70, 9)  # wider than a word of bits, and oblong
INTEGERS = [f"{order}{kind}{size}" for order in "<>" for kind in "iu" for size in (1, 2, 4, 8)]
REALS = [f"{order}f{size}" for order in "<>" for size in (2, 4, 8)] + ["longdouble"]


def spread(values):
    wide = np.ones((values.shape[0] * 2, values.shape[1] * 3), values.dtype)
    wide[::2, 1::3] = values
    return wide[::2, 1::3]


def read_only(values):
    return np.frombuffer(values.tobytes(), values.dtype).reshape(values.shape)


def unaligned(values):
    records = np.zeros(values.shape, [("tag", "u1"), ("value", values.dtype)])
    records["value"] = values
    return records["value"]


LAYOUTS = {
    "plain": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": spread,
    "rows reversed": lambda values: values[::-1].copy()[::-1],
    "columns reversed": lambda values: values[:, ::-1].copy()[:, ::-1],
    "reversed fortran": lambda values: np.asfortranarray(values[::-1, ::-1])[::-1, ::-1],
    "read-only": read_only,
    "unaligned": unaligned,
}


@pytest.mark.parametrize("dtype", ["bool", "object", *INTEGERS, *REALS])
def test_every_type_in_every_layout(dtype):
    weights = np.where(WALLS, 0, np.arange(70) % 7 + 1).astype(dtype)
    for name, lay_out in LAYOUTS.items():
        if dtype == "object" and name == "read-only":
            continue
        given = lay_out(weights)
        assert np.array_equal(Grid(walkable=given).walls(), WALLS), name
        assert np.array_equal(Grid(walls=given).walls(), ~WALLS), name
        assert np.array_equal(Grid.from_values(given, wall=0).walls(), WALLS), name
        expected = np.where(WALLS, np.inf, weights.astype(float))
        assert np.array_equal(Grid(weights=given).weights(), expected), name
        assert np.array_equal(Grid(weights=given.T, axes="xy").weights(), expected.T), name
        assert np.array_equal(given, weights), name


@pytest.mark.parametrize("values", [
    np.array([[0, 256, -256]], "i2"), np.array([[0, 2**32, -2**63]], "i8"),
    np.array([[0, 2**63, 2**64 - 1]], "u8"), np.array([[-0.0, 1e-300, -np.inf]]),
    np.array([[0, 6e-8, 0.5]], "f2"), np.array([[0, 2, 255]], "u1").view(bool), [[0, 2**70, 0.1]],
], ids=str)
def test_all_but_zero_is_wall(values):
    assert Grid(walls=values).walls().tolist() == [[False, True, True]]


def test_weights_that_are_walls():
    assert Grid(weights=[[0, -1, np.inf, 0.01]]).walls().tolist() == [[True, True, True, False]]


def test_nan_is_refused_unless_it_is_fog():
    with pytest.raises(ValueError, match="the value at 1,0 is not a number"):
        Grid(walls=[[0, np.nan]])
    assert Grid(walls=[[0, np.nan]], fog=np.nan).unknown().tolist() == [[False, True]]


@pytest.mark.parametrize("seed", [np.True_, WALLS[4], WALLS[:, 5:6]], ids=["one", "row", "column"])
def test_broadcast(seed):
    walls = np.broadcast_to(seed, WALLS.shape)
    assert np.array_equal(Grid(walls=walls).walls(), walls)


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (4, 0)])
@pytest.mark.parametrize("meaning", ["walls", "walkable", "weights"])
def test_empty(meaning, shape):
    with pytest.raises(ValueError, match=f"the map is empty: it is {shape[1]}x{shape[0]}"):
        Grid(**{meaning: np.zeros(shape)})


def test_too_large_is_refused_unread():
    with pytest.raises(ValueError, match="70000x70000 cells, past the limit of 65535"):
        Grid(walls=np.broadcast_to(0, (70000, 70000)))
    with pytest.raises(ValueError, match="the width must be from 0 to 2147483647"):
        Grid(walls=np.broadcast_to(0, (1, 2**32 + 1)))


def test_other_containers():
    flat = memoryview(array.array("h", WALLS.ravel().tolist())).cast("B")
    WALLS.tofile("walls")
    for given in (WALLS.tolist(), tuple(WALLS), flat.cast("h", WALLS.shape),
                  np.ma.masked_array(WALLS), np.memmap("walls", bool, "r", shape=WALLS.shape)):
        assert np.array_equal(Grid(walls=given).walls(), WALLS)


def test_axes_xy():
    usual, turned = Grid(walls=WALLS), Grid(walls=WALLS.T, axes="xy")
    assert (turned.width, turned.height) == (70, 9)
    assert list(turned.path((0, 0), (40, 4), nearest=True)) == \
        list(usual.path((0, 0), (40, 4), nearest=True))
    assert np.array_equal(turned.walls(clearance=1), usual.walls(clearance=1).T)
    assert np.array_equal(turned.field((0, 0)).costs, usual.field((0, 0)).costs.T)
    assert np.array_equal(turned.field((0, 0)).steps, usual.field((0, 0)).steps.swapaxes(0, 1))
    turned.load(~WALLS.T)
    assert np.array_equal(turned.walls(), ~WALLS.T)


def test_grid_does_not_follow_its_array():
    walls = np.zeros((2, 3))
    grid = Grid(walls=walls)
    walls[:] = 1
    walls.resize((1, 1))  # refused if the grid still held it
    grid.walls()[:] = True
    assert grid.path((0, 0), (2, 0)).cost == 2


def test_left_and_top():
    grid = Grid(walls=[[0, 1], [0, 0]], left=-5, top=100)
    assert list(grid.path((-5, 100), (-4, 101))) == [(-5, 100), (-5, 101), (-4, 101)]
    assert (grid.locate((-4, 100)), grid.locate((0, 0))) == ((1, 0), None)


@pytest.mark.parametrize("start", [
    (1, 0), [1, 0], (1.9, 0.5), np.array([1, 0], "u1"), np.array([1.5, 0], ">f4"),
    (np.int32(1), np.float16(0)), range(1, -1, -1), np.array([[1, 9], [0, 9]])[:, 0],
], ids=repr)
def test_points_of_every_kind(start):
    assert Grid(walls=[[0, 0, 0]]).path(start, (2, 0))[0] == (1, 0)
