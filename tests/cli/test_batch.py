"""batch and prepare."""
import json
import os
import random

import pytest

from driver import output, refusal, result, run, write, write_scenario


@pytest.fixture
def many():
    dice = random.Random(1)
    write("map.txt", ("".join(dice.choice("...#") for _ in range(70)) for _ in range(40)))
    write("trips.csv", (",".join(str(dice.randrange(side)) for side in (70, 40, 70, 40))
                        for _ in range(1501)))
    return "batch map.txt trips.csv"


def costs(printed):
    return [json.loads(line)["cost"] for line in printed.splitlines()]


@pytest.mark.parametrize("form", ["--json", ""])
def test_output_is_the_same_on_any_number_of_threads(many, form):
    alone = output(many, form)
    for threads in (2, 3, 16, 200):
        assert output(many, form, f"--threads {threads}") == alone


def test_each_line_is_what_path_prints(many):
    lines = output(many, "--json --nearest --points smooth --threads 2").splitlines()
    trips = open("trips.csv").read().split()
    assert len(lines) == len(trips)
    for line, trip in list(zip(lines, trips))[::100]:
        ends = "--from {},{} --to {},{}".format(*trip.split(","))
        assert run("path map.txt --json --nearest --points smooth", ends).stdout == line + "\n"


def test_summary(many):
    found = [cost for cost in costs(output(many, "--json")) if cost is not None]
    for threads in (1, 3):
        summary = json.loads(output(many, f"--summary --threads {threads}"))
        assert summary.pop("mean_us") > 0
        assert summary == {"queries": 1501, "found": len(found), "wrong": 0,
                           "total_cost": sum(found), "prepare_s": 0, "index_bytes": 0}


def test_queries_on_standard_input():
    assert output("batch", write("map.txt", ["..#."]), "-", input="0,0,1,0\n0,0,3,0\n") == (
        "0,0 to 1,0: found: cost 1, length 1, 2 points\n"
        "0,0 to 3,0: no route (unreachable)\n2 queries, 1 found\n")


@pytest.mark.parametrize("query, wrong", [
    ((0, 0, 1, 0, 1), 0), ((0, 0, 1, 0, 1.005), 0), ((0, 0, 1, 0, 1.007), 1),
    ((0, 0, 1, 0, 0.993), 1), ((0, 0, 0, 0, 0), 0), ((0, 0, 3, 0, 0), 0), ((0, 0, 3, 0, 3), 1),
    ((0, 0, 1, 0, 0), 1), ((2, 0, 2, 0, 0), 1),
])
def test_check(query, wrong):
    done = run("batch", write("map.txt", ["..#."]), write_scenario((4, 1), [query]),
               "--check --summary")
    assert (done.returncode, json.loads(done.stdout)["wrong"]) == (wrong, wrong)
    assert ("map.scen: line 2: " in done.stderr) == bool(wrong)


def test_a_bad_last_query_prints_no_results(many):
    with open("trips.csv", "a") as trips:
        trips.write("0,0,70,0\n")
    message = refusal(many, "--json")
    assert "trips.csv: line 1502: " in message and "70x40" in message
    assert len(costs(output(many, "--json --nearest"))) == 1502


def test_a_scenario_of_another_map():
    scenario = write_scenario((9, 9), [(0, 0, 1, 0, 1)])
    message = refusal("batch", write("map.txt", ["...."]), scenario)
    assert "9x9" in message and "4x1" in message


@pytest.mark.parametrize("rules", ["", "--diagonal never", "--costs 10,14 --clearance 0.6"])
def test_an_index_gives_the_same_costs(many, rules):
    made = result("prepare map.txt --output map.index", rules)
    assert made["file_bytes"] == os.path.getsize("map.index")
    live = costs(output(many, rules, "--json"))
    for index in ("--prepare", "--index map.index --threads 2", "--prepare --max-work 1"):
        assert costs(output(many, rules, "--json", index)) == pytest.approx(live)
    summary = result(many, rules, "--prepare --summary")
    assert summary["prepare_s"] > 0 and summary["index_bytes"] == made["index_bytes"]


def test_path_takes_only_an_index_that_fits():
    output("prepare", write("map.txt", ["....", ".##.", "...."]), "--output map.index")
    asked = "--from 0,1 --to 3,1 --index map.index"
    assert result("path map.txt", asked)["cost"] == 5
    assert "map.index" in refusal("path map.txt --diagonal never", asked)
    assert "map.index" in refusal("path", write("other.txt", ["....", ".#..", "...."]), asked)
    os.truncate("map.index", os.path.getsize("map.index") - 1)
    assert "map.index" in refusal("path map.txt", asked)
