"""Text grids and lists of queries, as people and their tools save them."""

import json
from collections.abc import Iterator

from sample import GRID, Sample

NUMBERS = [[int(cell) for cell in row] for row in GRID]
ROOM = ["11111", "10001", "00100", "11101"]  # has open cells at both edges


def lines(between: str = ",", wall: str = "1", floor: str = "0", each: str = "%",
          grid: list[str] = GRID, first: int = 0) -> str:
    """In `each`, % is the row's cells and @ its number."""
    return "".join(
        each.replace("@", str(number)).replace(
            "%", between.join(wall if cell == "1" else floor for cell in row)) + "\n"
        for number, row in enumerate(grid, first))


def with_line(text: str, position: int, line: str) -> str:
    parts = text.splitlines(True)
    return "".join([*parts[:position], line + "\n", *parts[position:]])


CSV, ART, LUA = lines(), lines("", "#", "."), lines(each="  {%},")
SPACES = lines("", "#", " ", grid=ROOM)
MOVING_AI = "type octile\nheight 4\nwidth 5\nmap\n" + lines("", "@", ".")

SAME = {
    "commas": CSV,
    "commas and spaces": lines(" , "),
    "commas and tabs": lines(",\t"),
    "semicolons": lines(";"),
    "tabs": lines("\t"),
    "spaces": lines("  ", each=" %"),
    "packed digits": lines(""),
    "packed and quoted": lines("", each='"%"'),
    "packed with commas after": lines("", each="%,"),
    "packed and indented": lines("", each="  % "),
    "full-width forms": lines("\uff0c", "\uff11", "\uff10"),
    "unbreakable spaces": lines("\xa0"),
    "quotes": lines(",", '"1"', '"0"'),
    "whole rows in quotes": lines(each='"%"'),
    "trailing commas": lines(each="%,,"),
    "trailing semicolons": lines(each="%;"),
    "starting at cell B2": ",,,,,\n" + lines(each=",%"),
    "blank lines": "\n" + with_line(CSV, 2, "  ") + ",,,,\n\n",
    "a DOS end mark": CSV + "\x1a",
    "savetxt": "# level one\n" + lines(" ", "1.000000000000000000e+00", "0.0e+00"),
    "decimal commas": lines(";", "1,0", "0,0"),
    "decimal commas in quotes": lines(",", '"1,00"', '"0,00"'),
    "decimal commas and tabs": lines("\t", "1,0", "0,0"),
    "sep=;": "sep=;\n" + lines(";"),
    "a title": "Level 1 (5 by 4)\n\n" + CSV,
    "a padded title": "Level 1,,,,\nExported,2024-05-01,,,\n" + CSV,
    "a title with a list": "shape: (4, 5)\n" + CSV,
    "a Chinese title": "\u5730\u56fe\n" + CSV,
    "a title over packed digits": "Map 1\n" + lines(""),
    "comments": "# a\n// b\n-- c\n#####\n" + with_line(CSV, 1, "# 1,1,1,1,1") + "% the end\n",
    "remarks": lines(each="% # row @, as drawn"),
    "its size first": "4 5\n" + lines(" "),
    "savetxt's header": "# a b c d\n" + lines(" "),
    "column letters": "A,B,C,D,E\n" + CSV,
    "column names": "c0,c1,c2,c3,c4\n" + CSV,
    "pandas": ",0,1,2,3,4\n" + lines(each="@,%"),
    "pandas with a named index": "y,0,1,2,3,4\n" + lines(each="@,%"),
    "pandas printed": "   0  1  2  3  4\n" + lines("  ", each="@  %"),
    "R": '"","V1","V2","V3","V4","V5"\n' + lines(each='"@",%', first=1),
    "Markdown": "| a | b | c | d | e |\n|---|---|---|---|---|\n" + lines(" | ", each="| % |"),
    "a fence": "Here it is:\n```csv\n" + CSV + "```\nThanks!\n",
    "JSON": json.dumps(NUMBERS),
    "JSON indented": json.dumps(NUMBERS, indent=2),
    "JSON from grid --json": json.dumps({"width": 5, "height": 4, "rows": NUMBERS}),
    "JSON strings of digits": json.dumps(GRID),
    "JSON strings of art": json.dumps({"name": "cave", "map": ART.split()}, indent=1),
    "JSON characters": json.dumps([list(row) for row in ART.split()]),
    "Lua": "local grid = {\n" + LUA + "}\nreturn grid\n",
    "Lua with comments": "--[[ {1,1}\n]]\nreturn { -- 5 by 4\n" + lines(each="{%}; -- @") + "}",
    "Lua with keys": "grid = {\n" + lines(each="[@] = {%},", first=1) + "}",
    "Lua with keys for cells": "{" + ",".join(
        f"[{y}]={{" + ",".join(f"[{x}]={cell}" for x, cell in enumerate(row, 1)) + "}"
        for y, row in enumerate(GRID, 1)) + "}",
    "Lua statements": "local grid = {}\n" + lines(each="grid[@] = {%}", first=1),
    "Lua rows alone": LUA,
    "Lua in a call": "local map = waygrid.grid{\n" + LUA + "}",
    "Lua flat": "local map = {\n" + lines(each="%,") + "}",
    "Lua long string": "local map = [[\n" + ART + "]]\n",
    "Python": "# the map\nGRID: list[list[int]] = [\n" + lines(each="[%],  # @") + "]",
    "Python tuples": "(" + lines(each="(%),") + ")",
    "Python long string": 'MAZE = """\\\n' + ART + '"""\n',
    "Python long string with no break": f"maze = '''{ART.strip()}'''",
    "NumPy printed": "[" + lines(" ", "1.", "0.", " [%]") + "]",
    "NumPy repr": "array([" + lines(", ", each="[%],") + "], dtype=uint8)",
    "NumPy code": "import numpy as np\ngrid = np.array([" + lines(each="[%],") + "], np.uint8)",
    "MATLAB": "M = [" + lines(" ").strip().replace("\n", "; ") + "];",
    "C": "/* map */\nstatic const int grid[4][5] = {\n" + LUA + "};",
    "Java": "int[][] grid = new int[][] {\n" + LUA + "};",
    "Rust": "let grid = vec![\n" + lines(each="vec![%],") + "];",
    "art": ART,
    "art under a title": "Level one\n" + ART,
    "art under a title as wide": "Caves\n\n" + ART,
    "art under a heading": "Map [2]\n=======\n" + ART,
    "art under its size": "5 4\n" + ART,
    "art with comments": "# the first level\n" + with_line(ART, 2, "// halfway down"),
    "art with stray blanks": with_line(ART, 2, " ").replace("#.\n", "#.  \n"),
    "art in quotes": lines("", "#", ".", '"%",'),
    "art with commas": lines(",", "#", "."),
    "art with tabs": "A title\n" + lines("\t", "#", "."),
    "Moving AI": MOVING_AI,
    "Moving AI, width first": MOVING_AI.replace("height 4\nwidth 5", "width 5 \nheight 4") + "\n",
}

REFUSED = {
    "": "the file is empty",
    " \n,,\n": "no rows",
    "[]": "no rows",
    with_line(CSV, 2, "0,1,0"): "line 3: the row has 3 cells, but line 1 has 5",
    "0,1\n" + CSV: "line 2: the row has 5 cells, but line 1 has 2",
    "0,1,0,0\n" + CSV: "line 2: the row has 5 cells, but line 1 has 4",
    with_line(lines(""), 1, "010"): "line 2: the row has 3 cells",
    "#.\n" + ART: "line 2: the row has 5 cells, but line 1 has 2",
    ART[:-3]: "line 4: the row has 3 cells",
    with_line(lines(",", "#", "."), 1, "#,."): "line 2: the row has 2 cells",
    with_line(CSV, 1, "0,,0,0,0"): "line 2: cell 2 is empty",
    CSV[1:]: "line 1: cell 1 is empty",
    ",1,2,3,4\n" + CSV: "line 1: cell 1 is empty",
    **{word + CSV[1:]: f"line 1: cell 1 is '{word}'"
       for word in ("NaN", "n/a", "#N/A", "#DIV/0!", "--", "inf", "about 0")},
    "#REF!,#REF!,#REF!,#REF!,#REF!\n" + CSV: "line 1: cell 1 is '#REF!'",
    with_line(CSV, 2, "Second level"): "line 3: cell 1 is 'Second'",
    lines(",", "wall", "floor"): "not a number",
    lines(",", "TRUE", "FALSE"): "--wall 1",
    lines(",", "2"): "--wall",
    "0,1,2\n0,0,1\n1,0,0\n": "header=False",
    "Caves\n" + ART: "could be writing or a row",
    with_line(ART, 1, "# top"): "line 2: '# top' could be writing or a row",
    with_line(ART, 1, "#key..#"): "line 2: the row has 7 cells",
    "5 5\n" + CSV: "is it truncated?",
    "0101 0101\n0011 0011\n": "each group of digits",
    lines(" ", "#", "S"): "the spaces could be open cells",
    with_line(ART, 2, "     "): "line 3: this blank line could be a row",
    with_line(SPACES, 2, ""): "line 3: this blank line could be a row",
    "####\n#\t #\n####\n": "a tab",
    json.dumps(NUMBERS)[:-1]: "never closed",
    "[" * 100000: "nested too deeply",
    "[[0,1],[0]]": "the row has 1 cells",
    "[[0,1],[],[0,1]]": "the row is empty",
    "[[0,,1],[0,1,1]]": "cell 2 is empty",
    "[[0,null],[0,1]]": "'null'",
    "[[0,1},[0,1]]": "does not close",
    "[[0 1 ... 1 0]\n [0 1 ... 1 0]]": "'...'",
    "[[0] * 5] * 4": "stands outside the rows",
    "[[[0,1],[0,1]],[[1,1],[0,1]]]": "a single list of rows",
    "a = {{0,1}}\nb = {{1,0}}": "a single list of rows",
    '{"a": [0,1], "b": [1,1]}': "without names",
    '{"0": {"0": 0, "1": 1}, "1": {"0": 0, "1": 0}}': "key of cell 1",
    "{[2] = {0,1}, [1] = {1,1}}": "keys must count up",
    "{[1] = {0,1}, [3] = {1,1}}": "keys must count up",
    '{"width": 2, "data": [0,1,1,0]}': "not the width and height",
    '["0,1", "1,0"]': "line 1",
    "```\n" + CSV: "never closed",
    ("```\n" + CSV + "```\n") * 2: "keep one table",
    "0," * 70000: "65535 cells a side",
    "0\n" * 70000: "65535 cells a side",
    MOVING_AI[:-6]: "3 rows, but the header's height is 4",
    MOVING_AI + ".....\n": "line 9: there are more rows",
    MOVING_AI.replace("width 5", "width 6"): "line 5: the row has 5 cells",
    MOVING_AI.replace("4", "four"): "line 2",
    MOVING_AI.replace("4", "60000").replace("5", "60000"): "60000x60000 is too large",
    "version 1\n0\ta.map\t5\t4\t0\t0\t1\t1\t1.4\n": "scenario",
}


def saved_ways(text: str) -> Iterator[tuple[str, str]]:
    yield "", text
    yield ", from Notepad", "\ufeff" + text.replace("\n", "\r\n").removesuffix("\r\n")
    yield ", from an old Mac", text.replace("\n", "\r")


def samples() -> Iterator[Sample]:
    def sample(name: str, text: str, rows: list[str] | None, options: str = "", warning: str = "",
               refusal: str = "") -> Sample:
        reader = "moving_ai" if "octile" in text else "text"
        return Sample(reader, name, text.encode(), rows, refusal, options, warning)

    for name, text in SAME.items():
        for way, saved in saved_ways(text):
            yield sample(name + way, saved, GRID)
    for text, refusal in REFUSED.items():
        yield sample(repr(text[:50]), text, None, refusal=refusal)

    for way, saved in saved_ways(SPACES):
        yield sample("art of spaces" + way, saved, ROOM)
    yield sample("a row of spaces", "# #\n   \n# #\n", ["101", "000", "101"])
    yield sample("a corridor", "# #\n# #\n", ["101", "101"])
    yield sample("dots and spaces", " .#\n#. \n", ["001", "100"])
    yield sample("only walls", "###\n###\n", ["111", "111"])
    yield sample("one row", "..#.", ["0010"])
    yield sample("one cell", "0", ["0"])
    yield sample("one column", "0.0\n1.0\n", ["0", "1"])
    yield sample("blocks", lines("", "\u2588", "\xb7"), GRID, "--wall \u2588")
    yield sample("emoji", lines("", "\u2b1b\ufe0f", "\U0001f7e9"), GRID, "--wall \u2b1b")
    yield sample("Chinese", lines("", "\u5899", "\u8def"), GRID, "--wall \u5899")
    yield sample("letters", "Level one\nGWTS\nWGGT\nSTWG\n", ["0110", "1001", "0110"], "--wall W,T")
    yield sample("marks", "S.#G\n#..#\n", ["0010", "1001"], "--wall #")
    yield sample("marks among digits", "0,1,S\n#,0,0\n", ["010", "100"], "--wall 1,#")
    yield sample("a slip", "0,1\n1,O\n", ["01", "10"], "--wall 1", "line 2: cell 2 is 'O'")
    yield sample("lines", "+-+-+\n|   |\n+-+ +\n", ["11111", "10001", "11101"], "--wall +,-,|")
    yield sample("brackets", "[][]\n[]..\n", ["1111", "1100"], "--floor .")
    yield sample("truth", lines(",", "True", "False"), GRID, "--wall 1")
    yield sample("tiles", lines(",", "70000", "-1"), GRID, "--floor -1")
    yield sample("weights", lines(";", "inf", "2,5"), GRID, "--weights")
    yield sample("packed weights", lines("", "0", "7"), GRID, "--weights")
    yield sample("a column of weights", "10\n20\n", ["0", "0"], "--weights")
    yield sample("weights that count", "1,2,3\n4,5,0\n", ["000", "001"], "--weights", "labels")
    yield sample("spaced art", lines(" ", "#", "."), GRID, warning="read as separators")
    yield sample("indented art", lines("", "#", ".", "    %"), GRID, warning="no cells")
    yield sample("index=False", "0,1,2,3,4\n" + CSV, GRID, warning="read as labels")
    yield sample("header=False", lines(each="@,%", grid=GRID * 2), GRID * 2, warning="labels")
    for refusal, text, options in [
        ("header=False", "0,1,2,3,4\n" + CSV, "--wall 1"),
        ("one number or 3 cells", "131\n191\n", "--weights"),
        ("mark thousands", "1,250\t1\n1\t1\n", "--weights"),
        ("thousands separators", "1.250;1\n0,5;1\n", "--weights"),
        ("cell 2 is '?'", "1,?\n1,1\n", "--weights"),
        ("--layer is for Tiled", CSV, "--layer walls"),
    ]:
        yield sample(refusal, text, None, options, refusal=refusal)
    yield Sample("text", "a Latin-1 title", ("H\xf6hle\n" + CSV).encode("latin-1"), GRID)
    for encoding, text in (("utf-16", CSV), ("utf-16-be", CSV), ("cp437", lines("", "\u2588"))):
        yield Sample("text", encoding, text.encode(encoding), refusal="save text as UTF-8")


def queries() -> Iterator[Sample]:
    routes = [(0, 0, 4, 1), (2, 3, 4, 0)]
    wanted = [",".join(map(str, route)) for route in routes]

    def each(form: str) -> str:
        return "".join(form.format(*route, n=n) + "\n" for n, route in enumerate(routes))

    plain, scenario = each("{},{},{},{}"), each("0\tmy maps/a.map\t5\t4\t{}\t{}\t{}\t{}\t6.5")
    for name, text in {
        "commas": plain,
        "spaces": each("{} {} {} {}"),
        "decimal commas": "sep=;\n" + each("{},5;{},25;{};{}"),
        "quotes and trailing commas": each('"{}","{}","{}","{}",') + ",,,\n",
        "exponents": each("{:.1e} {:.1e} {:.1e} {:.1e}"),
        "a title, a header and units": "Run 7\n\nx1,y1,x2,y2\nm,m,m,m\n" + plain,
        "comments": "# to do\n" + with_line(plain, 1, "# 9,9,9,9") + "// end\n",
        "columns in another order": "Goal Y,goal_x,start y (px),SX\n" + each("{3},{2},{1},{0}"),
        "counted from 0": "x0,y0,x1,y1\n" + plain,
        "rows and columns": "row1,col1,row2,col2\n" + each("{1},{0},{3},{2}"),
        "savetxt's header": "# y1 x1 y2 x2\n" + each("{1} {0} {3} {2}"),
        "other columns": "name,x1,y1,x2,y2,note\n" + each("unit {n},{},{},{},{},"),
        "pandas": ",x1,y1,x2,y2\n" + each("{n},{},{},{},{}"),
        "pandas without names": ",0,1,2,3\n" + each("{n},{},{},{},{}"),
        "two points": each("{},{} {},{}"),
        "an arrow": each("{},{} -> {},{}"),
        "points in brackets": each("({}, {}) -> ({}, {})"),
        "JSON": json.dumps(routes),
        "JSON pairs": json.dumps([[route[:2], route[2:]] for route in routes]),
        "JSON lines": each('{{"x2": {2}, "y2": {3}, "x1": {0}, "y1": {1}}}'),
        "JSON ends": json.dumps([{"goal": r[2:], "start": r[:2]} for r in routes], indent=1),
        "Lua": "return {\n" + each("{{from = {{y = {1}, x = {0}}}, to = {{{2}, {3}}}}},") + "}",
        "a scenario": "version 1\n" + scenario,
        "a scenario with spaces": "version 1.0\n" + scenario.replace("\t", " "),
        "a scenario through a spreadsheet": scenario.replace("\t", ";").replace("6.5", "6,5"),
    }.items():
        for way, saved in saved_ways(text):
            yield Sample("queries", name + way, saved.encode(), wanted)
    for text, refusal in {
        "": "empty",
        "x1,y1,x2,y2\n": "no queries",
        plain + "1,2,3\n": "line 3: the row has 3 values",
        "1,2,3\n" + plain: "line 1: the row has 3 values",
        each("{n},{},{},{},{}"): "a header that names these four",
        **{word + plain[1:]: "line 1: value 1 is" for word in ("", "n/a", "#DIV/0!", "inf", "--")},
        "x1,y1,x2,y2\nn/a,n/a,4,1\n" + plain: "line 2: value 1",
        "n/a,n/a,4,1\n" + plain: "line 1: value 1",
        "x1,y1,x2\n0,0,1\n": "each coordinate once",
        "x1,y1,x2,y2\n0,5,0,5,4,1\n": "the header names 4",
        "0,0;4,1\n": "two points or two numbers",
        "[[0,0],[4,1],[2,3]]": "2 values",
        "version 1\n" + scenario[:-7]: "line 3: the row has 7 values",
        "version 1\n" + scenario.replace("\t5\t", "\t6\t", 1): "another size",
        MOVING_AI: "this is a map",
    }.items():
        yield Sample("queries", repr(text[:50]), text.encode(), refusal=refusal)
    yield Sample("queries", "UTF-16", plain.encode("utf-16"), refusal="save text as UTF-8")
