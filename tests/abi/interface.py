"""Prints the facts that programs built against waygrid rely on, one a line.

usage: interface.py INCLUDE_FOLDER

A change is compatible when every earlier line is still printed. Members are listed by position and
type, which fixes the layout on every platform alike.
"""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Dict, Iterator, List

Node = Dict[str, Any]

# The library allocates these and hands out one pointer each, so they may grow like sized structs.
ALLOCATED_BY_LIBRARY = {"wg_option", "wg_picture", "wg_queries", "wg_route"}


def children(node: Node, suffix: str) -> List[Node]:
    return [child for child in node.get("inner", []) if child.get("kind", "").endswith(suffix)]


def constants(node: Node) -> List[int]:
    """The evaluated constants under a node: an enumerator's value or a bit-field's width."""
    if node.get("kind") == "ConstantExpr":
        return [int(node["value"])]
    return [value for child in node.get("inner", []) for value in constants(child)]


def layout_marks(node: Node) -> str:
    """Packing, alignment and bit widths, which move members without changing their types."""
    marks = [child["kind"] for child in children(node, "Attr")]
    if node["kind"] == "FieldDecl":
        marks += [str(value) for value in constants(node)]
    return "".join(f" [{mark}]" for mark in marks)


def describe_record(node: Node) -> Iterator[str]:
    name = f"{node['tagUsed']} {node['name']}"
    members = children(node, "FieldDecl")
    grows = members[0]["name"] == "struct_size" or node["name"] in ALLOCATED_BY_LIBRARY
    yield f"{name}: {'may grow' if grows else f'{len(members)} members'}{layout_marks(node)}"
    for position, member in enumerate(members):
        kind = member["type"]["qualType"] + layout_marks(member)
        yield f"{name} {position} {member['name']}: {kind}"


def describe_enum(node: Node) -> Iterator[str]:
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        value = next(iter(constants(constant)), value + 1)
        yield f"enum {node['name']}{layout_marks(node)} {constant['name']}: {value}"


def describe(node: Node) -> Iterator[str]:
    if node["kind"] == "FunctionDecl":
        yield f"function {node['name']}: {node['type']['qualType']}"
    elif node["kind"] == "TypedefDecl":
        yield f"typedef {node['name']}: {node['type']['qualType']}"
    elif node["kind"] == "EnumDecl":
        yield from describe_enum(node)
    elif node.get("completeDefinition"):
        yield from describe_record(node)


def main() -> None:
    folder = Path(sys.argv[1])
    headers = sorted(folder.glob("waygrid/*.h"))
    tree = subprocess.run(
        ["clang", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-x", "c", "-"],
        input="".join(f'#include "{header.resolve()}"\n' for header in headers),
        stdout=subprocess.PIPE, check=True, text=True,
    ).stdout
    public = [node for node in json.loads(tree)["inner"] if node.get("name", "").startswith("wg_")]
    for node in sorted(public, key=lambda node: str(node["name"])):
        for line in describe(node):
            print(line)


if __name__ == "__main__":
    main()
