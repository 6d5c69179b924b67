"""routes.jsonl: faults that other pathfinders have had, each also mirrored, turned and moved."""
import heapq
import itertools
import json
import math
import random
import re

import pytest

from driver import HERE, result, write

CASES = [json.loads(line) for line in (HERE / "routes.jsonl").read_text().splitlines()]


def check_case(rows, arguments, expect):
    reached = expect.get("status", "found") == "found"
    route = result("path", write("map.txt", rows), arguments,
                   status=expect.get("exit", 0 if reached else 1))
    route["end"] = route["path"][-1] if route["path"] else None
    for key in expect.keys() - {"exit"}:
        assert route[key] == (pytest.approx(expect[key]) if key == "cost" else expect[key])


def rearranged(case, swap, flip_x, flip_y, shift):
    """The same case on a mirrored or transposed map, with `shift` columns of wall on its left."""
    weights = "--weights" in case["args"]
    cells = [row.split(",") if weights else list(row) for row in case["map"]]
    width, height = len(cells[0]), len(cells)

    def move(x, y):
        x, y = width - 1 - x if flip_x else x, height - 1 - y if flip_y else y
        return [y + shift, x] if swap else [x + shift, y]

    moved = {tuple(move(x, y)): cells[y][x] for y in range(height) for x in range(width)}
    right, bottom = max(moved)
    rows = [("," if weights else "").join(moved.get((x, y), "0" if weights else "#")
                                          for x in range(right + 1)) for y in range(bottom + 1)]
    arguments = re.sub(r"(--from|--to) (\d+),(\d+)",
                       lambda end: "{} {},{}".format(end[1], *move(int(end[2]), int(end[3]))),
                       case["args"])
    expect = dict(case["expect"])
    if "path" in expect:
        expect["path"] = [move(*point) for point in expect["path"]]
    if "end" in expect:
        expect["end"] = move(*expect["end"])
    return rows, arguments, expect


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case(case):
    check_case(case["map"], case["args"], case["expect"])
    check_case(case["map"], case["args"] + " --engine astar", case["expect"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case_in_every_direction(case):
    for swap, flip_x, flip_y in itertools.product([False, True], repeat=3):
        # Across the border between two words of bits, unless more walls would widen a margin.
        shift = 63 if flip_x != flip_y and "--clearance" not in case["args"] else 0
        check_case(*rearranged(case, swap, flip_x, flip_y, shift))


def step_cost(weights, diagonal, a, b):
    """None for a step that is not allowed."""
    if b not in weights or max(abs(a[0] - b[0]), abs(a[1] - b[1])) != 1:
        return None
    sides = ((a[0], b[1]) in weights) + ((b[0], a[1]) in weights)
    needed = {"clear": 2, "cut": 1, "always": 0, "never": 3}[diagonal]
    if a[0] != b[0] and a[1] != b[1] and sides < needed:
        return None
    return math.dist(a, b) * (weights[a] + weights[b]) / 2


def dijkstra(weights, diagonal, start):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell in costs:
            continue
        costs[cell] = cost
        for near in itertools.product(*(range(at - 1, at + 2) for at in cell)):
            if step := step_cost(weights, diagonal, cell, near):
                heapq.heappush(queue, (cost + step, near))
    return costs


@pytest.mark.parametrize("diagonal", ["clear", "cut", "always", "never"])
@pytest.mark.parametrize("ground", [[1], [0.25, 1, 1, 6]], ids=["plain", "terrain"])
def test_random_maps_against_dijkstra(diagonal, ground):
    dice = random.Random(f"{diagonal}{ground}")
    for width, height in [(13, 7), (5, 21), (67, 6)]:
        cells = list(itertools.product(range(width), range(height)))
        weights = {cell: dice.choice(ground) for cell in cells if dice.random() > 0.3}
        write("map.csv", (",".join(str(weights.get((x, y), 0)) for x in range(width))
                          for y in range(height)))
        start = dice.choice(sorted(weights))
        costs = dijkstra(weights, diagonal, start)
        asked = "map.csv --weights --diagonal {} --from {},{}".format(diagonal, *start)

        rows = result("field", asked)["rows"]
        assert {(x, y): rows[y][x] for x, y in cells if rows[y][x] is not None} == \
            pytest.approx(costs, rel=1e-5)

        for goal in dice.sample(cells, 5):
            route = result("path", asked, "--nearest --to {},{}".format(*goal),
                           status=int(goal not in costs))
            path = [tuple(point) for point in route["path"]]
            best = min(costs, key=lambda cell: (round(math.dist(cell, goal), 9), costs[cell]))
            assert path[0] == start
            assert math.dist(path[-1], goal) == pytest.approx(math.dist(best, goal))
            walked = sum(step_cost(weights, diagonal, a, b) for a, b in zip(path, path[1:]))
            assert [route["cost"], walked] == pytest.approx([costs[best]] * 2, rel=1e-5)
            assert route.get("reason") == (None if goal in costs else
                                           "unreachable" if goal in weights else "goal-blocked")
