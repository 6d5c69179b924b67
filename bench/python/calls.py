"""Prints the rows of bench/python/run. Its argument is the library made from native.c."""
import ctypes
import math
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Literal, Sequence

import numpy as np
import waygrid
from numpy.typing import NDArray
from skimage.graph import route_through_array

DATA = Path("../shared/data/movingai")
Points = Literal["cells", "turns"]
Ends = NDArray[np.float64]
Pass = tuple[list[float], float]  # the seconds of each block of queries, and their total cost

# The difference sought is a tenth of a route's time, so one interruption would drown it. A pass is
# timed in blocks, and on both sides each block counts with its best time.
BLOCK = 50
PASSES = 15


def row(work: str, against: str, ours: float, theirs: float, target: str) -> None:
    print(work, against, f"{ours * 1e6:.4f}", f"{theirs * 1e6:.4f}", target, sep="\t", flush=True)


def agree(ours: float, theirs: float, what: object) -> None:
    if not math.isclose(ours, theirs, rel_tol=1e-5):
        sys.exit(f"{what}: the cost is {ours} from waygrid's Python and {theirs} from the other")


def pairs_of(ends: Ends) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    return [((x1, y1), (x2, y2)) for x1, y1, x2, y2 in ends.astype(int).tolist()]


def from_python(grid: waygrid.Grid, ends: Ends, points: Points) -> Pass:
    """Finds each route and makes its array of points, after a pass to warm up."""
    pairs = pairs_of(ends)
    total = sum(grid.path(start, goal, points=points).cost for start, goal in pairs)
    seconds = []
    for first in range(0, len(pairs), BLOCK):
        block = pairs[first:first + BLOCK]
        began = time.perf_counter()
        for start, goal in block:
            grid.path(start, goal, points=points).points
        seconds.append(time.perf_counter() - began)
    return seconds, total


def from_c(native: Any, path: Path, ends: Ends, points: Points) -> Pass:
    seconds = (ctypes.c_double * math.ceil(len(ends) / BLOCK))()
    total = native(bytes(path), ends.tobytes(), ctypes.c_size_t(len(ends)),
                   ("cells", "turns").index(points), ctypes.c_size_t(BLOCK), seconds)
    return list(seconds), total


def best(passes: Sequence[Pass]) -> float:
    return float(np.min([seconds for seconds, _ in passes], axis=0).sum())


def measure_overhead(library: str) -> None:
    native = ctypes.CDLL(library).time_routes
    native.restype = ctypes.c_double
    path = DATA / "dao/lak303d.map"
    grid = waygrid.Grid.from_file(path)
    scenario = waygrid.queries(f"{path}.scen")
    short = np.tile(scenario.ends[scenario.costs < 20], (20, 1))
    cases: list[tuple[str, Ends, Points]] = [
        ("a short route", short, "cells"),
        ("a route as turns", scenario.ends, "turns"),
        ("a route as cells", scenario.ends, "cells"),
    ]
    for work, ends, points in cases:
        ours, theirs = zip(*((from_python(grid, ends, points), from_c(native, path, ends, points))
                             for _ in range(PASSES)))
        agree(ours[0][1], theirs[0][1], work)
        row(f"{work} from Python, lak303d", "the same from C", best(ours) / len(ends),
            best(theirs) / len(ends), "extra<=3")


def against_scikit_image(path: Path) -> tuple[float, float]:
    """It cuts every corner, as `always` does. Both give every cell, on an even sample."""
    grid = waygrid.Grid.from_file(path, diagonal="always")
    costs = np.where(grid.walls(), -1.0, 1.0)
    ends = waygrid.queries(f"{path}.scen").ends
    count = 2 if costs.size > 2**20 else 5
    sample = ends[[(2 * i + 1) * len(ends) // (2 * count) for i in range(count)]]
    ours, total = from_python(grid, sample, "cells")
    began = time.process_time()
    theirs = sum(route_through_array(costs, start[::-1], goal[::-1])[1]
                 for start, goal in pairs_of(sample))
    seconds = (time.process_time() - began) / count
    agree(total, theirs, path)
    return sum(ours) / count, seconds


def main() -> None:
    measure_overhead(sys.argv[1])
    times = [against_scikit_image(path) for path in sorted(DATA.glob("*/*.map"))]
    ours, theirs = map(statistics.geometric_mean, zip(*times))
    row(f"routes from Python, overall on {len(times)} maps", "scikit-image's route_through_array",
        ours, theirs, "faster>=400")


if __name__ == "__main__":
    main()
