"""The sections that run on the Moving AI maps, and reach published peers by way of the yardstick.

peers.tsv says how many times faster than the yardstick each peer ran on each map, so a peer's time
here is the yardstick's time here divided by that.
"""
import csv
import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Dict, List, Sequence, Tuple

from rows import Row, Table, duration, figure, geometric_mean, size

DATA = Path("../shared/data/movingai")
WORK = Path("build/bench")
RULES = ("never", "cut", "always")
PEERS = ("online", "ch_jp", "jps_bb")
Figures = Dict[str, float]


class WrongAnswer(Exception):
    """A program failed its own check, or two sides disagree."""


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise WrongAnswer(f"{' '.join(words)} ended with status {done.returncode}\n{done.stdout}")
    return done.stdout


def figures_of(*command: object) -> Figures:
    figures: Figures = json.loads(output_of(*command))
    if figures.get("wrong"):
        raise WrongAnswer(f"{' '.join(map(str, command))}: {figures['wrong']} wrong")
    return figures


@dataclass
class Map:
    name: str
    every: int
    peers: Figures
    best: Dict[str, Figures] = field(default_factory=dict)

    @property
    def path(self) -> Path:
        return DATA / f"{self.name}.map"

    @property
    def scenario(self) -> Path:
        return DATA / f"{self.name}.map.scen"

    @property
    def family(self) -> str:
        return self.name.split("/")[0]

    def batch(self, *options: object, queries: object = None, threads: int = 1) -> Figures:
        return figures_of("build/waygrid", "batch", self.path, queries or self.scenario,
                          "--summary", "--threads", threads, *options)

    def time(self, probe: str, key: str = "mean_us") -> float:
        return self.best[probe][key]

    def peer_time(self, peer: str) -> float:
        return self.time("yardstick") / self.peers[peer]


def read_maps(parts: Sequence[str]) -> List[Map]:
    with open(DATA / "peers.tsv", newline="") as table:
        return [
            Map(line["map"], int(line["every"]),
                {peer: float(line[peer]) for peer in PEERS if line[peer] != "-"})
            for line in csv.DictReader(table, delimiter="\t")
            if not parts or any(part in line["map"] for part in parts)
        ]


def probe_rule(level: Map, rule: str) -> Figures:
    """Plain A* runs an even sample, as the yardstick does, and both engines must agree on it."""
    header, *lines = level.scenario.read_text().splitlines(keepends=True)
    sample = WORK / "sample.scen"
    sample.write_text(header + "".join(lines[level.every::2 * level.every]))
    plain = level.batch("--diagonal", rule, "--engine", "astar", queries=sample)
    ours = level.batch("--diagonal", rule, queries=sample)
    if ours["found"] != plain["found"] or not math.isclose(
            ours["total_cost"], plain["total_cost"], rel_tol=1e-7):
        raise WrongAnswer(f"{level.name} under {rule}: {ours}, but plain A* gives {plain}")
    return {"mean_us": level.batch("--diagonal", rule)["mean_us"], "astar_us": plain["mean_us"]}


def probe_threads(level: Map) -> Figures:
    """Starting a thread weighs on a scenario of a few milliseconds, so it is also repeated."""
    header, *lines = level.scenario.read_text().splitlines(keepends=True)
    repeated = WORK / "repeated.scen"
    copies = math.ceil(1e5 / level.time("online") / len(lines))
    repeated.write_text(header + "".join(lines) * copies)
    with ThreadPoolExecutor() as pool:
        apart = list(pool.map(lambda _: level.batch("--check", queries=repeated), range(2)))
    return {"mean_us": level.batch("--check", threads=2)["mean_us"],
            "long_apart_us": 1 / sum(1 / figures["mean_us"] for figures in apart),
            "long_one_us": level.batch("--check", queries=repeated)["mean_us"],
            "long_two_us": level.batch("--check", queries=repeated, threads=2)["mean_us"]}


def probe(level: Map, name: str) -> Figures:
    if name == "yardstick":
        return figures_of(WORK / "yardstick", level.path, level.scenario, level.every)
    if name in ("changes", "field"):
        return figures_of(WORK / "measure", name, level.every if name == "changes" else 1,
                          level.path)
    if name in RULES:
        return probe_rule(level, name)
    if name == "index":
        return level.batch("--check", "--prepare")
    if name == "threads":
        return probe_threads(level)
    return level.batch("--check")


def measure(levels: Sequence[Map], sections: Sequence[str], repeats: int) -> None:
    """Keeps each figure's least value.

    The sides of a ratio run one after the other, and repeats a whole pass apart, so that a noisy
    spell falls on both sides and on one repeat.
    """
    probes = dict.fromkeys(name for section in sections for name in SECTIONS[section][0])
    for repeat in range(repeats):
        print(f"pass {repeat + 1} of {repeats} over {len(levels)} maps", file=sys.stderr)
        for level in levels:
            for name in probes:
                best = level.best.setdefault(name, {})
                for key, value in probe(level, name).items():
                    if value is not None:
                        best[key] = min(value, best.get(key, value))


def overall(work: str, against: str, pairs: Sequence[Tuple[float, float]], target: str) -> Row:
    ours, theirs = zip(*pairs)
    return Row(work, against, geometric_mean(ours), geometric_mean(theirs), target)


def ratio(ours: float, theirs: float) -> str:
    return f"{figure(theirs / ours)}x"


def online(levels: Sequence[Map]) -> Tuple[List[Row], Table]:
    def row(name: str, chosen: Sequence[Map], target: str) -> Row:
        pairs = [(level.time("online"), level.peer_time("online")) for level in chosen]
        return overall(f"routes with no index, {name}", "the online peer", pairs, target)

    rows = [row("overall", levels, "faster>=2")]
    for family in sorted({level.family for level in levels}):
        rows.append(row(family, [m for m in levels if m.family == family], "faster>=1.3"))
    return rows, [["Map", "Ours", "The yardstick", "Against it", "Against online"]] + [
        [m.name, duration(m.time("online")), duration(m.time("yardstick")),
         ratio(m.time("online"), m.time("yardstick")),
         ratio(m.time("online"), m.peer_time("online"))] for m in levels]


def changes(levels: Sequence[Map]) -> Tuple[List[Row], Table]:
    works = {
        "first_us": "the first query on a fresh grid",
        "built_us": "the same, with building the grid and its view",
        "edited_us": "a query and two edits before it",
    }
    return [
        overall(work, "the online peer, warmed up",
                [(m.time("changes", key), m.peer_time("online")) for m in levels], "faster")
        for key, work in works.items()
    ], []


def rules(levels: Sequence[Map]) -> Tuple[List[Row], Table]:
    return [
        overall(f"routes under --diagonal {rule}, overall", "our plain A*",
                [(m.time(rule), m.time(rule, "astar_us")) for m in levels], "faster>=50")
        for rule in RULES
    ], [["Map", *RULES]] + [
        [m.name, *(ratio(m.time(rule), m.time(rule, "astar_us")) for rule in RULES)]
        for m in levels]


def fields(levels: Sequence[Map]) -> Tuple[List[Row], Table]:
    pairs = [(level.time("field"), level.time("field", "libtcod_us")) for level in levels]
    read = [(level.time("field", "read_us"), level.time("field", "libtcod_read_us"))
            for level in levels]
    return [
        overall("a whole field, overall", "libtcod's Dijkstra", pairs, "faster>=15"),
        overall("the same, and every cell read out", "libtcod's Dijkstra", read, "faster"),
    ], [["Map", "Ours", "libtcod", "Against it"]] + [
        [level.name, *map(duration, pair), ratio(*pair)] for level, pair in zip(levels, pairs)]


def threads(levels: Sequence[Map]) -> Tuple[List[Row], Table]:
    long = [(m.time("threads", "long_two_us"), m.time("threads", "long_one_us")) for m in levels]
    apart = [(m.time("threads", "long_apart_us"), m.time("threads", "long_one_us")) for m in levels]
    once = [(m.time("threads"), m.time("online")) for m in levels]
    return [
        overall("batch --threads 2, scenarios repeated to 0.1 s", "one thread", long,
                "faster>=1.8"),
        overall("the same as two processes, which share nothing", "one thread", apart, "faster"),
        overall("batch --threads 2, each scenario once", "one thread", once, "faster"),
    ], []


def index_line(level: Map) -> List[str]:
    ours, set_up = level.time("index"), level.time("index", "prepare_s") * 1e6
    saved = level.time("online") - ours
    return [level.name, duration(ours), duration(set_up), size(level.time("index", "index_bytes")),
            *(ratio(ours, level.peer_time(peer)) if peer in level.peers else "" for peer in PEERS),
            f"{figure(math.ceil(set_up / saved))} queries" if saved > 0 else "never"]


def index(levels: Sequence[Map]) -> Tuple[List[Row], Table]:
    rows = []
    for peer, name, target in (("ch_jp", "CH-JP", "faster>=4"), ("jps_bb", "JPS+BB+", "faster>=1")):
        pairs = [(m.time("index"), m.peer_time(peer)) for m in levels if peer in m.peers]
        if pairs:
            rows.append(overall(f"routes with an index, {len(pairs)} maps", name, pairs, target))
    worst = min(levels, key=lambda m: m.peer_time("online") / m.time("index"))
    slowest = max(levels, key=lambda m: m.time("index", "prepare_s"))
    largest = max(levels, key=lambda m: m.time("index", "index_bytes"))
    quick = sum(level.time("index", "prepare_s") <= 1 for level in levels)
    rows += [
        Row(f"routes with an index at their worst, {worst.name}", "the online peer",
            worst.time("index"), worst.peer_time("online"), "faster>=2"),
        Row("set-up within 1 s", f"all {len(levels)} maps", quick, len(levels),
            f"maps>={len(levels) * 20 // 26}"),
        Row(f"the longest set-up, {slowest.name}", "the limit",
            slowest.time("index", "prepare_s") * 1e6, 10e6, "slower<=1"),
        Row(f"the largest index, {largest.name}", "the limit",
            largest.time("index", "index_bytes"), 2**28, "larger<=1"),
    ]
    header = ["Map", "Query", "Set-up", "Size", "Against online", "CH-JP", "JPS+BB+", "Pays after"]
    return rows, [header] + [index_line(level) for level in levels]


# For each section: the probes that it needs, and what turns their figures into rows and a table.
SECTIONS: Dict[str, Tuple[Sequence[str], Callable[[Sequence[Map]], Tuple[List[Row], Table]]]] = {
    "online": (("yardstick", "online"), online),
    "threads": (("online", "threads"), threads),
    "changes": (("yardstick", "changes"), changes),
    "index": (("yardstick", "online", "index"), index),
    "rules": (RULES, rules),
    "fields": (("field",), fields),
}
