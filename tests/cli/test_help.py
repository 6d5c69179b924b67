"""Help, the manual page and shell completion."""
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from driver import COMMANDS, HERE, MINIMAP, ROOT, output, write, write_scenario


def options_of(command):
    return re.findall(r"^  (--[a-z-]+)", output(command, "--help"), re.MULTILINE)


def shell(*arguments):
    done = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def generated(kind):
    Path(kind).write_text(output("--generate", kind))
    return f"./{kind}"


def test_version():
    header = (ROOT / "include/waygrid/waygrid.h").read_text()
    assert output("--version") == "waygrid {}\n".format(re.search('WG_VERSION "(.*)"', header)[1])


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_ends_with_an_example_that_works(command):
    shutil.copy(MINIMAP, ".")
    shutil.copy(HERE.parent / "data/classic/binarized.csv", "level.csv")
    write("arena.map", ["type octile", "height 1", "width 3", "map", "..."])
    write_scenario((3, 1), [(0, 0, 2, 0, 2)]).rename("arena.map.scen")
    text = output(command, "--help")
    assert text == output("help", command) == output(command, "-h")
    assert max(map(len, text.splitlines())) <= 80
    for example in text.split("\nExample:\n")[1].replace("\\\n", "").splitlines():
        assert output(example.strip().removeprefix("waygrid "))


def test_help_is_given_however_wrong_the_rest_is():
    assert output("path --nonsense --from x --help") == output("path --help")


def test_the_docs_and_the_manual_name_every_option():
    manual = shell("groff", "-man", "-ww", "-Tascii", "-P-cbou", generated("man"))
    docs = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    for option in {option for command in COMMANDS for option in options_of(command)}:
        assert re.search(option + r"\s", manual) and re.search(f"`{option}[ `]", docs), option


COMPLETIONS = [("pa", ["path"]), ("path x --cle", ["--clearance"]), ("batch --thr", ["--threads",
               "--threshold"]), ("grid --diagonal c", ["clear", "cut"]), ("colors --fl", [])]


@pytest.mark.parametrize("typed, offered", COMPLETIONS)
def test_bash_completion(typed, offered):
    script = (f"source {generated('bash')}; COMP_WORDS=(waygrid {typed}); "
              f"COMP_CWORD={len(typed.split())}; _waygrid; echo ${{COMPREPLY[*]}}")
    assert sorted(shell("bash", "-c", script).split()) == offered


@pytest.mark.parametrize("typed, offered", COMPLETIONS[:-1])
def test_fish_completion(typed, offered):
    lines = shell("fish", "-Nc", f"source {generated('fish')}; complete -C 'waygrid {typed}'")
    assert sorted(line.split("\t")[0] for line in lines.splitlines()) == offered


@pytest.mark.parametrize("command", COMMANDS)
def test_zsh_completion_lists_every_option(command):
    script = (f"_arguments() {{ print -rl -- $@ }}; words=(waygrid {command} -); CURRENT=3; "
              f"source {generated('zsh')}")
    listed = re.findall(r"^\*?(--[a-z-]+)=?\[", shell("zsh", "-fc", script), re.MULTILINE)
    assert listed == options_of(command)
