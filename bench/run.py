"""Measures waygrid against its peers and its targets; `make bench` builds what this runs.

Each section's result is printed, and saved in build/bench/results/ for bench/publish.py. A wrong
answer fails the run. A missed target is only marked.
"""
import argparse
import json
import os
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Dict, List, Sequence

import maps
from maps import WORK, WrongAnswer, output_of
from rows import Row, Table, as_text, row_table

RESULTS = WORK / "results"
IN_C = ("avoid", "pixels", "frames", "terrain", "scale")
SECTIONS = (*maps.SECTIONS, *IN_C, "lua", "python", "web")


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = output_of("cc", "--version").splitlines()[0]
    return f"{model[1] if model else os.uname().machine}, {os.cpu_count()} cores, {compiler}"


class Report:
    def __init__(self, repeats: int, whole: bool) -> None:
        self.conditions = {"machine": machine(), "repeats": repeats, "whole": whole}
        self.rows: List[Row] = []
        self.failures: List[str] = []

    def add(self, section: str, rows: List[Row], table: Table,
            levels: Sequence[maps.Map] = ()) -> None:
        print(f"\n== {section}")
        if table:
            print(as_text(table) + "\n")
        print(as_text(row_table(rows)), flush=True)
        self.rows += rows
        saved = {**self.conditions, "rows": [asdict(row) for row in rows], "table": table,
                 "maps": [asdict(level) for level in levels]}
        (RESULTS / f"{section}.json").write_text(json.dumps(saved, indent=1))

    def fail(self, sections: Sequence[str], error: Exception) -> None:
        print(f"\n== {', '.join(sections)}: FAILED: {error}", flush=True)
        self.failures += sections


def skip(sections: Sequence[str], why: str) -> None:
    print(f"\n== {', '.join(sections)}: skipped: {why}", flush=True)


def run_on_maps(sections: Sequence[str], levels: Sequence[maps.Map], repeats: int,
                report: Report) -> None:
    try:
        maps.measure(levels, sections, repeats)
    except WrongAnswer as error:
        report.fail(sections, error)
        return
    for section in sections:
        report.add(section, *maps.SECTIONS[section][1](levels), levels)


def run_program(section: str, repeats: int, report: Report) -> None:
    command: List[object] = [f"bench/{section}/run"]
    if section in IN_C:
        command = [WORK / "measure", section, repeats]
    if section == "avoid":
        command.append(maps.DATA / "dao/lak303d.map")
    rows = []
    try:
        for line in output_of(*command).splitlines():
            if line.startswith("skip\t"):
                skip([section], line.partition("\t")[2])
            else:
                rows.append(Row.parse(line))
    except (WrongAnswer, OSError, ValueError) as error:
        report.fail([section], error)
        return
    if rows:
        report.add(section, rows, [])


def words(text: str) -> List[str]:
    return text.replace(",", " ").split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=words, default=[], help=f"some of: {' '.join(SECTIONS)}")
    parser.add_argument("--maps", type=words, default=[], help="parts of names, such as dao")
    parser.add_argument("--repeats", type=int, default=3, help="the best of this many counts")
    options = parser.parse_args()
    if not set(options.only) <= set(SECTIONS):
        parser.error(f"the sections are: {' '.join(SECTIONS)}")
    if options.repeats < 1:
        parser.error("there must be at least one repeat")

    chosen = [section for section in SECTIONS if section in options.only or not options.only]
    RESULTS.mkdir(parents=True, exist_ok=True)
    for section in chosen:
        (RESULTS / f"{section}.json").unlink(missing_ok=True)
    report = Report(options.repeats, whole=not options.maps)
    print(f"{report.conditions['machine']}; the best of {options.repeats}", flush=True)

    needs: Dict[Path, List[str]] = {
        maps.DATA: [*maps.SECTIONS, "avoid"],
        Path("../shared/yardstick"): [name for name, (probes, _) in maps.SECTIONS.items()
                                      if "yardstick" in probes],
    }
    for path, sections in needs.items():
        lost = [section for section in chosen if section in sections and not path.exists()]
        if lost:
            skip(lost, f"{path} is absent")
            chosen = [section for section in chosen if section not in lost]

    on_maps = [section for section in chosen if section in maps.SECTIONS]
    if on_maps:
        levels = maps.read_maps(options.maps)
        if not levels:
            parser.error(f"no map's name holds {' or '.join(options.maps)}")
        run_on_maps(on_maps, levels, options.repeats, report)
    for section in chosen[len(on_maps):]:
        run_program(section, options.repeats, report)

    missed = [row for row in report.rows if row.missed]
    if missed:
        print("\n== missed\n" + as_text(row_table(missed)))
    targets = sum(row.terms()[2] is not None for row in report.rows)
    print(f"\n{targets - len(missed)} of {targets} targets met")
    if report.failures:
        sys.exit(f"failed: {' '.join(report.failures)}")


if __name__ == "__main__":
    main()
