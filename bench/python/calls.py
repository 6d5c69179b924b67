"""Prints the rows of bench/python/run. Its argument is the library made from native.c."""
import ctypes
import math
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Literal

import numpy as np
import waygrid
from numpy.typing import NDArray
from skimage.graph import route_through_array

DATA = Path("../shared/data/movingai")
Points = Literal["cells", "turns"]
Ends = NDArray[np.float64]
Pairs = list[tuple[tuple[int, int], tuple[int, int]]]

# The difference sought is a tenth of a route's time, which is less than a shared machine's speed
# varies. So the sides take turns at short blocks of queries, and each block's best time counts.
BLOCK = 50
PASSES = 40


def row(work: str, against: str, ours: float, theirs: float, target: str) -> None:
    print(work, against, f"{ours * 1e6:.4f}", f"{theirs * 1e6:.4f}", target, sep="\t", flush=True)


def agree(ours: float, theirs: float, what: object) -> None:
    if not math.isclose(ours, theirs, rel_tol=1e-5):
        sys.exit(f"{what}: the cost is {ours} from waygrid's Python and {theirs} from the other")


def pairs_of(ends: Ends) -> Pairs:
    return [((x1, y1), (x2, y2)) for x1, y1, x2, y2 in ends.astype(int).tolist()]


def total_cost(grid: waygrid.Grid, pairs: Pairs) -> float:
    return sum(grid.path(start, goal).cost for start, goal in pairs)


def from_python(grid: waygrid.Grid, pairs: Pairs, points: Points) -> float:
    """The seconds to find the routes and make their arrays of points."""
    began = time.perf_counter()
    for start, goal in pairs:
        grid.path(start, goal, points=points).points
    return time.perf_counter() - began


def take_turns(grid: waygrid.Grid, native: Any, ends: Ends, points: Points) -> tuple[float, float]:
    """The seconds for a route from Python and from C."""
    blocks = [ends[first:first + BLOCK] for first in range(0, len(ends), BLOCK)]
    pairs, total = list(map(pairs_of, blocks)), ctypes.c_double()
    seconds = np.empty((PASSES, len(blocks), 2))
    for turn, number in np.ndindex(PASSES, len(blocks)):
        seconds[turn, number, 0] = from_python(grid, pairs[number], points)
        # Half a pass away, so that neither side repeats what the other has just taught the CPU.
        other = (number + len(blocks) // 2) % len(blocks)
        seconds[turn, other, 1] = native.time_routes(
            blocks[other].tobytes(), ctypes.c_size_t(len(blocks[other])),
            ("cells", "turns").index(points), ctypes.byref(total))
    agree(total_cost(grid, pairs_of(ends)), total.value / PASSES, "lak303d")
    ours, theirs = seconds.min(axis=0).sum(axis=0) / len(ends)
    return ours, theirs


def measure_overhead(library: str) -> None:
    path = DATA / "dao/lak303d.map"
    native = ctypes.CDLL(library)
    native.open_map.restype, native.time_routes.restype = ctypes.c_bool, ctypes.c_double
    if not native.open_map(bytes(path)):
        sys.exit(f"{path} did not load from C")
    grid = waygrid.Grid.from_file(path)
    scenario = waygrid.queries(f"{path}.scen")
    short = np.tile(scenario.ends[scenario.costs < 20], (20, 1))
    cases: list[tuple[str, Ends, Points]] = [
        ("a short route", short, "cells"),
        ("a route as turns", scenario.ends, "turns"),
        ("a route as cells", scenario.ends, "cells"),
    ]
    for work, ends, points in cases:
        row(f"{work} from Python, lak303d", "the same from C",
            *take_turns(grid, native, ends, points), "extra<=3")


def against_scikit_image(path: Path) -> tuple[float, float]:
    """It cuts every corner, as `always` does. Both give every cell, on an even sample."""
    grid = waygrid.Grid.from_file(path, diagonal="always")
    costs = np.where(grid.walls(), -1.0, 1.0)
    ends = waygrid.queries(f"{path}.scen").ends
    count = 2 if costs.size > 2**20 else 5
    sample = pairs_of(ends[[(2 * i + 1) * len(ends) // (2 * count) for i in range(count)]])
    total = total_cost(grid, sample)
    ours = from_python(grid, sample, "cells")
    began = time.perf_counter()
    their_total = sum(route_through_array(costs, start[::-1], goal[::-1])[1]
                      for start, goal in sample)
    theirs = time.perf_counter() - began
    agree(total, their_total, path)
    return ours / count, theirs / count


def main() -> None:
    measure_overhead(sys.argv[1])
    times = [against_scikit_image(path) for path in sorted(DATA.glob("*/*.map"))]
    ours, theirs = map(statistics.geometric_mean, zip(*times))
    row(f"routes from Python, overall on {len(times)} maps", "scikit-image's route_through_array",
        ours, theirs, "faster>=400")


if __name__ == "__main__":
    main()
