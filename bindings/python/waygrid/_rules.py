"""Rules as Python writes them, to the text that the library reads."""
import numbers
from typing import Any, Collection, Mapping

import numpy as np

from . import _core

_KINDS = {name: kind for name, kind, _, _ in _core.OPTIONS if kind in ("rule", "terrain")}


def _is_list(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, (str, bytes, Mapping))


def _is_byte(value: object) -> bool:
    return isinstance(value, int | np.integer) and 0 <= int(value) <= 255


def _color_text(rule: Any, name: str, grey: bool) -> str:
    if not isinstance(rule, int | np.integer) or isinstance(rule, bool):
        raise TypeError(f"{name} must be a colour rule such as 'RRGGBB-rrggbb', a colour as "
                        f"0xRRGGBB or (r, g, b), or a list of them, not {rule!r}")
    if not 0 <= int(rule) <= 0xFFFFFF:
        raise ValueError(f"{name} has {rule}, which is not a colour from 0 to 0xFFFFFF")
    return f"{int(rule) * (0x010101 if grey and _is_byte(rule) else 1):06X}"


def _value_text(rule: Any, name: str) -> str:
    if isinstance(rule, numbers.Integral | np.bool_):
        return str(int(rule))
    if isinstance(rule, numbers.Real):
        return repr(float(rule))
    raise TypeError(f"{name} must be a number, a string or a list of them, not {rule!r}")


def _texts(rule: Any, name: str, holds: str) -> list[str]:
    if isinstance(rule, np.ndarray):
        rule = rule.tolist()
    if isinstance(rule, str):
        return [rule]
    if not _is_list(rule):
        return [_value_text(rule, name) if holds == "values"
                else _color_text(rule, name, holds == "greys")]
    items = list(rule)
    if not items:
        raise ValueError(f"{name} must list at least one rule")
    if holds != "values" and all(map(_is_byte, items)):
        if len(items) == 3 and (holds == "colours" or isinstance(rule, tuple)):
            return [bytes(map(int, items)).hex()]
        if len(items) > 1 and holds == "colours":
            raise ValueError(f"{name} has {rule!r}, but a colour is three numbers (r, g, b)")
    return [text for item in items for text in _texts(item, name, holds)]


def _terrain_texts(terrain: Any, holds: str) -> list[str]:
    wanted = "terrain must be {rule: weight}, or a list of (rule, weight)"
    if isinstance(terrain, str):
        return [terrain]
    if not isinstance(terrain, Collection):
        raise TypeError(f"{wanted}, not {terrain!r}")
    texts = []
    for entry in terrain.items() if isinstance(terrain, Mapping) else terrain:
        match entry:
            case str():
                texts.append(entry)
            case (rule, numbers.Real() as weight):
                texts += [f"{text}={float(weight)!r}" for text in _texts(rule, "terrain", holds)]
            case _:
                raise TypeError(f"{wanted}, but has {entry!r}")
    return texts


def spell_rules(options: Mapping[str, object], holds: str) -> dict[str, object]:
    """The options with each rule as a list of text. `holds` is "values", "colours" or "greys"."""
    spelled = dict(options)
    for name, rule in options.items():
        if name in _KINDS and rule is not None:
            spelled[name] = (_texts(rule, name, holds) if _KINDS[name] == "rule"
                             else _terrain_texts(rule, holds))
    return spelled
