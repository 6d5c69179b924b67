"""Writes the results that `make bench` saved into docs/performance.md, and draws its plot.

The page marks each generated part with <!-- NAME ... --> and <!-- end -->. A NAME is `machine`,
`slowest`, `rows` with some sections, or `table` with one.
"""
import json
import re
import sys
from pathlib import Path
from typing import Any, Dict, List

from matplotlib.figure import Figure  # type: ignore

from maps import Map
from rows import Row, as_markdown, figure, row_table
from run import RESULTS, SECTIONS

PAGE = Path("docs/performance.md")
PLOT = Path("docs/images/performance.png")
Results = Dict[str, Dict[str, Any]]


def read_results() -> Results:
    paths = {section: RESULTS / f"{section}.json" for section in SECTIONS}
    results = {name: json.loads(path.read_text()) for name, path in paths.items() if path.exists()}
    lacking = [name for name in SECTIONS if name not in results or not results[name]["whole"]]
    if lacking:
        sys.exit(f'Some results are missing or partial: run make bench ONLY="{" ".join(lacking)}"')
    return results


def rows_of(results: Results, sections: List[str]) -> List[Row]:
    return [Row(**row) for section in sections for row in results[section]["rows"]]


def maps_of(results: Results, section: str) -> List[Map]:
    return [Map(**level) for level in results[section]["maps"]]


def lead(level: Map, probe: str) -> float:
    return level.peer_time("online") / level.time(probe)


def slowest(results: Results) -> str:
    levels = sorted(maps_of(results, "online"), key=lambda level: lead(level, "online"))
    least = ", ".join(f"`{m.name}` ({figure(lead(m, 'online'))}x)" for m in levels[:3])
    text = f"With no index, the lead over the online peer is least on {least}.\n\n"
    missed = [row for row in rows_of(results, list(SECTIONS)) if row.missed]
    if not missed:
        return text + "Every target on this page is met."
    return text + "These targets are missed:\n\n" + as_markdown(row_table(missed))


def part(results: Results, kind: str, sections: List[str]) -> str:
    if kind == "machine":
        conditions = {f"{r['machine']}; the best of {r['repeats']}" for r in results.values()}
        return f"Measured on {', and on '.join(sorted(conditions))}."
    if kind == "slowest":
        return slowest(results)
    if kind == "table":
        return as_markdown(results[sections[0]]["table"])
    return as_markdown(row_table(rows_of(results, sections)))


def draw(results: Results) -> None:
    live, indexed = maps_of(results, "online"), maps_of(results, "index")
    names = [level.name for level in live]
    plot = Figure(figsize=(8, 7.5), dpi=110, layout="constrained")
    axes = plot.subplots()
    axes.axvline(1, color="#444444", linewidth=1.2, label="online peer (no set-up)")
    axes.scatter([lead(m, "online") for m in live], names, color="#0072b2", zorder=3,
                 label="waygrid, no set-up")
    axes.scatter([lead(m, "index") for m in indexed], names, color="#d55e00", marker="D", zorder=3,
                 label="waygrid with an index")
    for peer, label, marker in (("ch_jp", "CH-JP", "x"), ("jps_bb", "JPS+BB+", "+")):
        having = [level for level in live if peer in level.peers]
        axes.scatter([m.peers[peer] / m.peers["online"] for m in having], [m.name for m in having],
                     color="#666666", marker=marker, zorder=2, label=f"{label} (with set-up)")
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.set_xlabel("queries a second, relative to the online peer (further right is faster)")
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower center", bbox_to_anchor=(0.4, 1), ncol=3, frameon=False)
    plot.savefig(PLOT, metadata={"Software": None})


def main() -> None:
    results = read_results()
    page = re.sub(
        r"(<!-- (\w+)([\w ]*?) -->\n).*?(<!-- end -->)",
        lambda mark: f"{mark[1]}\n{part(results, mark[2], mark[3].split())}\n\n{mark[4]}",
        PAGE.read_text(encoding="utf-8"), flags=re.DOTALL)
    draw(results)
    PAGE.write_text(page, encoding="utf-8")
    print(f"Wrote {PAGE} and {PLOT}")


if __name__ == "__main__":
    main()
