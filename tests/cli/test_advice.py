"""A missed goal is explained, and the option that the explanation names does help."""
import re

import pytest
from driver import output, result

WALLED = "###....\n###....\n###....\n"
DOOR = "...#...\n.......\n...#...\n"


def advice(options, rows):
    return output("path -", options, input=rows, status=1).splitlines()[1]


@pytest.mark.parametrize("options, end, snap", [
    ("--from 0,1 --to 6,1", "the start 0,1", "3"),
    ("--from 6,1 --to 1,1 --snap 1", "the goal 1,1", "2"),
    ("--from 0.05,0.15 --to 0.65,0.15 --cell-size 0.1", "the start 0.05,0.15", "0.3"),
])
def test_an_end_on_a_wall_is_told_the_snap_that_frees_it(options, end, snap):
    said = advice(options, WALLED)
    assert said.startswith(f"{end} is on a wall (character '#'); --snap {snap} ")
    options = re.sub(r" --snap \S+", "", options)
    assert result("path -", options, f"--snap {snap}", input=WALLED)["status"] == "found"


@pytest.mark.parametrize("options, rows, words, cure", [
    ("--from 0,1 --to 6,1", DOOR, "too narrow for --clearance 1; ", "--keep-away 1"),
    ("--from 3,1 --to 0,1", "...#...\n.......\n#..#..#\n", "near the start 3,1", "--keep-away 1"),
])
def test_a_clearance_that_is_in_the_way_is_named(options, rows, words, cure):
    said = advice(f"{options} --clearance 1", rows)
    assert words in said and cure.split()[0] in said
    assert result("path -", options, cure, input=rows)["status"] == "found"


@pytest.mark.parametrize("options, rows, words", [
    ("--from 0,1 --to 6,1 --max-cost 2.5", DOOR, "--max-cost 2.5"),
    ("--from 0,1 --to 6,1 --avoid 3,1,0", DOOR, "--avoid"),
    ("--from 0,0 --to 5,0 --size 2", DOOR, "cut off from the start for a unit of --size 2"),
    ("--from 2,0 --to 5,0 --size 2", DOOR, "the start 2,0 leaves no room for a unit of --size 2"),
    ("--from 0,0 --to 2,0 --fog ?", ".?.\n", "--unknown open"),
    ("--from 0,0 --to 1,0 --fog ?", ".?.\n", "the goal 1,0 is on unknown ground"),
    ("--from 0,0 --to 1,0", "##\n##\n", "the whole map is blocked"),
    ("--from 0,0 --to 2,0 --to 3,0", ".#..\n", "all 2 goals were missed"),
])
def test_the_cause_is_named(options, rows, words):
    assert words in advice(options, rows)


def test_nearest_is_offered_only_where_it_would_help():
    assert "--nearest" in advice("--from 6,1 --to 0,1", WALLED)
    assert "--nearest" not in advice("--from 6,1 --to 0,1 --nearest", WALLED)
    assert "--nearest" not in advice("--from 0,1 --to 6,1", WALLED)
