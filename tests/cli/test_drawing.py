"""--draw"""
import itertools

import pytest
from PIL import Image

from driver import MINIMAP, output, write

ROUTE, START, GOAL = (0xD5, 0x5E, 0), (0, 0x9E, 0x73), (0xB3, 0x12, 0x5C)


def drawing(*arguments, status=0):
    output(*arguments, "--draw out.png", status=status)
    return Image.open("out.png").convert("RGB")


def cell(picture, x, y, side=32):
    return picture.getpixel((int((x + 0.5) * side), int((y + 0.5) * side)))


@pytest.mark.parametrize("frame, ends", [
    ("", "--from 0,0 --to 3,0"),
    ("--cell-size 0.5 --origin -4,1 --y-up", "--from -3.9,1.9 --to -2.1,1.6"),
])
def test_the_route_and_its_ends_are_in_their_cells(frame, ends):
    picture = drawing("path", write("map.txt", ["....", "#..."]), frame, ends, "--points turns")
    assert picture.size == (128, 64)
    assert [cell(picture, x, 0) for x in range(4)] == [START, ROUTE, ROUTE, GOAL]
    assert sum(cell(picture, 0, 1)) < 200 and sum(cell(picture, 1, 1)) > 700


def test_a_rectangle_with_a_step():
    picture = drawing("path", MINIMAP, "--rect 15,30,54,49 --step 4 --from 31,46 --to 54,46",
                      "--scale 5")
    assert picture.size == (200, 100)
    assert [cell(picture, x, 4, 20) for x in (4, 6, 9)] == [START, ROUTE, GOAL]


def test_each_kind_of_cell_has_its_own_look():
    picture = drawing("grid", write("map.txt", ["#...~=..?."]),
                      "--fog ? --terrain ~=4 --terrain ==0.5 --clearance 1 --circle 0,0,8")
    looks = [cell(picture, x + 0.1, 0) for x in (0, 1, 2, 4, 5, 8, 9)]
    for one, other in itertools.combinations(looks, 2):
        assert sum(abs(a - b) for a, b in zip(one, other)) > 40


@pytest.mark.parametrize("rule", ["--wall", "--floor"])
def test_walls_are_darker_than_the_floor_whatever_their_colour(rule):
    Image.frombytes("L", (2, 1), b"\0\xff").save("map.png")
    picture = drawing("grid map.png", rule, "ffffff")
    assert (sum(cell(picture, 0, 0)) > sum(cell(picture, 1, 0))) == (rule == "--wall")


def test_what_could_be_reached_is_shaded():
    asked = "path", write("map.txt", ["...#.."] * 2), "--from 0,0 --to 5,0"
    picture = drawing(*asked, status=1)
    assert cell(picture, 2, 1) == cell(picture, 0, 1) != cell(picture, 4, 1)
    picture = drawing(*asked, "--max-cost 1", status=1)
    assert cell(picture, 2, 1) == cell(picture, 4, 1) != cell(picture, 0, 1)


def test_a_heat_map_darkens_with_the_cost():
    picture = drawing("field", write("map.txt", ["......"]), "--from 0,0").convert("L")
    lightness = [cell(picture, x, -0.45) for x in range(6)]
    assert lightness == sorted(set(lightness), reverse=True)
