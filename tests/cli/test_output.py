"""What path, grid, field and colors print."""
from pathlib import Path

import pytest
from PIL import Image

from driver import MINIMAP, on_terminal, output, result, run, write

ROOM = ["..#.", "....", "#..."]


def test_json_of_a_route():
    assert output("path - --from 0,0 --to 1,1 --json", input="..\n..\n") == (
        '{"status": "found", "notes": [], "goal": 0, "cost": 1.4142135623730951, '
        '"length": 1.4142135623730951, "path": [[0, 0], [1, 1]]}\n')


def test_json_of_no_route():
    assert result("path - --from 0,0 --to 2,0", input=".#.\n", status=1) == {
        "status": "none", "reason": "unreachable", "notes": [], "goal": None, "cost": None,
        "length": None, "path": []}


@pytest.mark.parametrize("cost", ["0.1", "0.30000000000000004", "2.675", "1000000", "0.001"])
def test_numbers_have_the_fewest_digits(cost):
    printed = output(f"path - --from 0,0 --to 1,0 --costs {cost},{cost} --json", input="..\n")
    assert f'"cost": {cost},' in printed


def test_notes_and_several_goals():
    route = result("path - --from 0,0 --to 7,0 --to 4,0 --snap 1", input="#...#...\n")
    assert (route["notes"], route["goal"]) == (["start-snapped", "goal-snapped"], 1)


def test_unknown_at_is_there_only_when_entered():
    asked = "path", write("map.txt", ["..??."]), "--fog ? --unknown open --from 0,0"
    assert result(*asked, "--to 4,0")["unknown_at"] == [2, 0]
    assert "unknown_at" not in result(*asked, "--to 1,0")
    assert "enters unknown ground at 2,0\n" in output(*asked, "--to 4,0")


def test_negative_coordinates():
    route = result("path", write("map.txt", ROOM), "--origin -2,-3 --from -1.9,-2.1 --to=-.5,-3")
    assert route["path"] == [[-1.5, -2.5], [-0.5, -2.5]]


def test_options_may_come_first_and_a_name_may_begin_with_a_dash():
    write("-map.txt", ROOM)
    assert output("path --from 0,1 --to 3,1 --points turns -- -map.txt") == (
        "found: cost 3, length 3, 2 points\n0,1 3,1\n")


def test_a_picture_on_standard_input():
    with open(MINIMAP, "rb") as picture:
        assert result("grid -", stdin=picture) == result("grid", MINIMAP)


def test_no_route_names_the_colour_and_the_cure():
    printed = output("path", MINIMAP, "--floor d8c49a-202020 --from 22,40 --to 30,40", status=1)
    assert printed.startswith("no route (start-blocked)\n")
    assert "245cc8" in printed.lower() and "--snap" in printed


def test_a_small_map_is_shown_on_a_terminal():
    asked = "path", write("map.txt", ROOM), "--from 0,1 --to 3,1"
    assert on_terminal(*asked).startswith(". . # .\nS * * G\n# . . .\nfound: cost 3")
    assert on_terminal(*asked, columns=6).startswith("..#.\nS**G\n")
    assert on_terminal(*asked, columns=3).startswith("found")
    assert "\033[" in on_terminal(*asked, color=True)
    assert on_terminal(*asked, "--json") == output(*asked, "--json")


def test_grid_tells_the_kinds_of_cell_apart():
    asked = "grid", write("map.txt", ["#...?."]), "--fog ? --clearance 1 --circle 0,0,4"
    assert output(*asked) == "6x1 cells: 1 open, 1 wall, 1 unknown, 1 outside, 2 margin\n#+.+? \n"
    assert result(*asked) == {"width": 6, "height": 1, "rows": [[1, 1, 0, 1, 1, 1]]}


def test_a_large_grid_is_shrunk_to_the_terminal():
    lines = on_terminal("grid", MINIMAP).splitlines()
    assert [len(line) for line in lines[1:-1]] == [80] * 25 and "4x8 cells" in lines[-1]


@pytest.mark.parametrize("name", ["out.map", "out.csv", "out.png"])
def test_a_saved_grid_reads_back(name):
    assert result("grid", write("map.txt", ROOM), "--output", name) == result("grid", name)


def test_field_tables():
    asked = "field", write("map.txt", ["...#."]), "--from 0,0 --costs 0.5,1"
    assert output(*asked) == "0,0.5,1,+++,-\n"
    assert on_terminal(*asked) == "  0 0.5   1 +++   -\n"
    assert on_terminal(*asked, columns=9).startswith("5x1 cells: 3 reached; the farthest is 2,0,")
    assert result(*asked, "--from 4,0")["rows"] == [[0, 0.5, 1, None, 0]]


def test_a_source_on_a_wall_is_pointed_out():
    done = run("field", write("map.txt", ["#.."]), "--from 0,0 --from 2,0")
    assert (done.returncode, done.stdout) == (0, "+++,1,0\n")
    assert done.stderr.startswith("waygrid: warning: ") and "--snap" in done.stderr
    assert output("field map.txt --from 0,0 --snap 1") == "+++,0,1\n"


def test_world_points_are_rounded_for_people():
    printed = output("path - --cell-size 0.1 --origin -0.35,0 --from 0,0 --to 0.1,0", input=".....")
    assert printed.endswith("\n0,0.05 0.1,0.05\n")


@pytest.mark.parametrize("spelling", ["", "--bgr"])
def test_each_colour_rule_matches_its_share(spelling):
    colors = result("colors", MINIMAP, "--count 4", spelling)["colors"]
    assert len(colors) == 4
    for color in colors:
        rows = result("grid", MINIMAP, "--wall", color["rule"], spelling)["rows"]
        assert sum(map(sum, rows)) / (320 * 200) == pytest.approx(color["share"])


def test_a_fitted_rule_leads_to_a_route():
    rule = output("colors", MINIMAP, "--at 40,45").split()[-1]
    assert result("path", MINIMAP, "--floor", rule, "--from 30,40 --to 290,168")["cost"] > 300


def test_a_warning_goes_to_standard_error():
    Image.new("L", (3, 2), 205).save("robot.pgm")
    write("robot.yaml", ["image: robot.pgm", "resolution: 1", "origin: [0, 0, 0]", "negate: 0",
                         "occupied_thresh: 0.65", "free_thresh: 0.25"])
    done = run("grid", Path("robot.yaml"), "--json")
    assert done.stdout == '{"width": 3, "height": 2, "rows": [[0, 0, 0], [0, 0, 0]]}\n'
    assert done.stderr.startswith("waygrid: warning: ") and "free_thresh" in done.stderr
    assert run("path robot.yaml --from 9,9 --to 0,0").stderr.count("\n") == 1
