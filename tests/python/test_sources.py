"""Tiles, text, occupancy and files; and edits."""
import io
import math
from pathlib import Path

import numpy as np
import pytest
import waygrid
from waygrid import Grid

from support import DATA, HALL, MINIMAP, clutter, hall, needs_data

HALL_WALLS = np.array([[cell == "#" for cell in row] for row in HALL])
LEVEL = """{"type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "layers": [
  {"type": "tilelayer", "name": "rocks", "width": 3, "height": 1, "data": [1, 0, 0]},
  {"type": "tilelayer", "name": "trees", "width": 3, "height": 1, "data": [0, 0, 1]}]}"""


@pytest.mark.parametrize("values", [
    HALL, tuple(HALL), "\n" + "\r\n".join(HALL) + "\n", np.array(HALL), list(map(list, HALL)),
    np.array(list(map(list, HALL)), "S1"), np.array(list(map(list, HALL)), ">U1"), HALL_WALLS * 1,
], ids=range(8))
def test_values(values):
    assert np.array_equal(Grid.from_values(values).walls(), HALL_WALLS)


def test_rules_for_values():
    grid = Grid.from_values([".🌲 ,|"], wall=["🌲", " ", ",", "|"])
    assert grid.walls().tolist() == [[0, 1, 1, 1, 1]]
    for rule in (2, 3, 4), range(2, 5), {2, 3, 4}, "2,3,4", np.arange(2, 5), [2.0, "3", 4]:
        assert Grid.from_values([[1, 2, 3, 4]], floor=rule).walls().tolist() == [[1, 0, 0, 0]]
    for terrain in {(2, 3): 5, 3: 7}, [(2, 5), "3=5"], "2,3=5":
        assert Grid.from_values([[0, 2, 3]], terrain=terrain).weights().tolist() == [[1, 5, 5]]
    assert Grid.from_values([[0, 2]], weights=True).weights().tolist() == [[math.inf, 2]]


def test_occupancy():
    data = [0, 100, -1, 64, 65, 0]
    for given, width in ((data, 3), (np.array(data, "i1").tobytes(), 3),
                         (np.reshape(data, (2, 3)), None)):
        grid = Grid.from_occupancy(given, width=width)
        assert grid.walls(unknown="open").tolist() == [[0, 1, 0], [0, 1, 0]]
        assert grid.unknown().tolist() == [[0, 0, 1], [0, 0, 0]]
    assert Grid.from_occupancy(data, width=3, threshold=50).get((0, 1)) == "wall"


@pytest.mark.parametrize("frame", [{}, {"y_up": True}, {"yaw": 0}, {"yaw": 0.7}], ids=str)
def test_occupancy_lies_where_ros_puts_it(frame):
    walls = clutter(9, 6)
    grid = Grid.from_occupancy(walls.ravel() * 100, width=9, cell_size=0.5, origin=(4, -2), **frame)
    for row, column in np.ndindex(walls.shape):
        place = complex(4, -2) + complex(column + 0.5, row + 0.5) * 0.5 * \
            np.exp(1j * frame.get("yaw", 0))
        point = place.real, place.imag
        assert grid.get(point) == ("wall" if walls[row, column] else "open")
        assert grid.locate(point) == (column, row)
        assert grid.point(column, row) == pytest.approx(point)
    assert np.array_equal(grid.walls(), walls)
    assert grid.field(grid.point(1, 0)).costs[0, :2].tolist() == [0.5, 0]
    grid.load(~walls.ravel() * 100)
    assert np.array_equal(grid.walls(), ~walls)


@pytest.mark.parametrize("name", ["map.map", "map.csv", "mäp.png"])
def test_files(name):
    hall().save(name)
    with open(name, "rb") as opened:
        for file in name, Path(name), opened, io.BytesIO(Path(name).read_bytes()):
            assert np.array_equal(Grid.from_file(file).walls(), HALL_WALLS)
    grid = Grid.from_file(name)
    hall().save(name, clearance=1)
    grid.load(name)
    assert np.array_equal(grid.walls(), hall().walls(clearance=1))


def test_text_and_layers():
    assert Grid.from_file(io.StringIO("1,2\n0,10\n"), weights=True).weight((1, 1)) == 10
    assert Grid.from_file(io.StringIO(LEVEL), layer="trees").walls().tolist() == [[0, 0, 1]]
    both = Grid.from_file(io.StringIO(LEVEL), layer=["rocks", "trees"])
    assert both.walls().tolist() == [[1, 0, 1]]


def test_ros_map_brings_its_frame():
    Path("maps").mkdir()
    hall().save("maps/hall.png")
    Path("maps/hall.yaml").write_text("image: hall.png\nresolution: 0.5\norigin: [1, 2, 0]\n"
                                      "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n")
    with open("maps/hall.yaml") as opened:
        route = Grid.from_file(opened, world=True).path((1.1, 2.1), (1.1, 3.4))
    assert (route.cost, route[0], route[-1]) == (7, (1.25, 2.25), (1.25, 3.25))
    assert Grid.from_file("maps/hall.yaml").path((0, 0), (0, 2)).cost == 14


def test_a_file_that_may_not_be_what_was_meant_warns():
    with pytest.warns(UserWarning, match="the blanks at the edge of every row") as caught:
        Grid.from_file(io.StringIO("  #.#\n  ..#\n"))
    assert caught[0].filename == __file__


def test_queries():
    plain = waygrid.queries(io.StringIO("0,0,0,2\n\n0,0,7,0\n"))
    assert (plain.lines.tolist(), plain.map_size) == ([1, 3], None)
    assert np.isnan(plain.costs).all() and hall().batch(plain.ends).costs.tolist() == [14, 7]
    Path("a.scen").write_text("version 1\n0\thall.map\t8\t3\t0\t0\t7\t0\t7\n")
    scenario = waygrid.queries("a.scen")
    assert (scenario.ends.tolist(), scenario.costs.tolist()) == ([[0, 0, 7, 0]], [7])
    assert scenario.map_size == (8, 3)


@pytest.mark.native
@needs_data
def test_moving_ai_scenario():
    path = DATA / "movingai/dao/lak303d.map"
    grid, scenario = Grid.from_file(path), waygrid.queries(f"{path}.scen")
    for index in None, grid.prepare():
        assert grid.batch(scenario.ends, index=index).costs == \
            pytest.approx(scenario.costs, rel=1e-5)


def test_cells_and_pixels():
    grid = Grid.from_file(MINIMAP, rect=(10, 20, 19, 25), step=4)
    assert (grid.width, grid.height, grid.walls().shape) == (3, 2, (2, 3))
    assert (grid.locate((15, 25)), grid.point(1, 0)) == ((1, 1), (16, 22))
    assert (grid.bounds(0, 0), grid.bounds(2, 1)) == ((10, 20, 13, 23), (18, 24, 19, 25))


def test_edits():
    grid = Grid(walls=np.zeros((3, 7)))
    grid.set((0, 0), "wall")
    grid.set_rect((9, 9), (5, 1), "open", 4)
    grid.set_disc((3, 0), 1, "unknown")
    assert grid.revision == 3
    assert np.nan_to_num(grid.weights(), posinf=0).tolist() == [[0, 1, 0, 0, 0, 1, 1],
                                                                [1, 1, 1, 0, 1, 4, 4],
                                                                [1, 1, 1, 1, 1, 4, 4]]
    assert [grid.get((x, 0)) for x in range(-1, 3)] == ["outside", "wall", "open", "unknown"]
    assert [grid.get((x, 0), clearance=1) for x in (-1, 1, 6)] == ["outside", "margin", "open"]
    assert (grid.weight((6, 2)), grid.weight((0, 0))) == (4, math.inf)
    assert not grid.sees((1, 0), (6, 0)) and grid.sees((1, 0), (6, 0), unknown="open")


@pytest.mark.parametrize("edit", [
    lambda grid: grid.set((1, 0), "open", 3),
    lambda grid: grid.set_rect((1, 0), (1, 0), "open", 3),
    lambda grid: grid.set_disc((1, 0), 0, "open", 3),
    lambda grid: grid.load(weights=[[1, 3]]),
    lambda grid: grid.paste(Grid(weights=[[3]]), (1, 0)),
], ids=["set", "set_rect", "set_disc", "load", "paste"])
def test_an_edit_brings_the_first_weight(edit):
    grid = Grid(walls=[[0, 0]])
    assert grid.path((0, 0), (1, 0)).cost == 1
    edit(grid)
    assert (grid.weights().tolist(), grid.path((0, 0), (1, 0)).cost) == ([[1, 3]], 2)


def test_frames_build_up_a_memory():
    memory = Grid.blank(6, 1, left=-2)
    assert memory.unknown().all()
    memory.paste(Grid.from_values([".#?"], fog="?"), (0, 0))
    memory.paste(Grid.from_values([".?"], fog="?"), offset=(-1, 0))
    assert [memory.get((x, 0)) for x in range(-2, 3)] == \
        ["unknown", "open", "open", "wall", "unknown"]
    assert memory.path((0, 0), (-2, 0), unknown="open").unknown_at == (-2, 0)


def test_a_refused_edit_changes_nothing():
    grid = hall()
    with pytest.raises(ValueError, match="'T' at 7,2"):
        grid.load(["########", "########", "#######T"])
    assert grid.revision == 0 and np.array_equal(grid.walls(), HALL_WALLS)
