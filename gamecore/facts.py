"""Reading the facts of a position, as people type them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from gamecore.errors import brief, unknown_name
from gamecore.notation import tidy
from gamecore.options import frozen, plain, whole

S = TypeVar("S")


def only(facts: Mapping[str, Any], known: Iterable[str]) -> None:
    """Refuse a fact that the game does not know."""
    names = list(known)
    for name in facts:
        if name not in names:
            raise unknown_name("fact", name, names)


def seat(name: str, value: object, players: int) -> int:
    """A seat, given as Python counts it (0) or as people do ("P1")."""
    if not isinstance(value, str):
        return whole(name, value, 0, players - 1)
    found = re.fullmatch(r"p([0-9]{1,2})", tidy(value))
    if not found or not 1 <= int(found[1]) <= players:
        raise ValueError(f"{name} must be one of P1 to P{players}, not {brief(value)}.")
    return int(found[1]) - 1


def items(name: str, value: object) -> list[Any]:
    """A list, given as one or as words in a string."""
    if isinstance(value, str):
        return list(tidy(value).split())
    if not isinstance(value, Sequence):
        raise ValueError(f"{name} must be a list, not {brief(value)}.")
    return list(value)


def per_seat(name: str, value: object, players: int, default: Any) -> list[Any]:
    """One entry a seat, from a full list or from a dict of the seats that differ from `default`."""
    entries = [default] * players
    if isinstance(value, Mapping):
        for key, entry in value.items():
            entries[seat(f"A key of {name}", key, players)] = entry
    elif value is not None:
        if not isinstance(value, list | tuple) or len(value) != players:
            raise ValueError(f"{name} needs a list of {players} entries, not {brief(value)}.")
        entries = list(value)
    return entries


def field_names(state: Any) -> list[str]:
    return [f.name for f in fields(state)] if is_dataclass(state) else getattr(state, "_fields", [])


def fields_as_facts(state: Any) -> dict[str, Any]:
    names = field_names(state)
    return {n: plain(getattr(state, n)) for n in names} if names else {"state": plain(state)}


def fields_from_facts(initial: S, facts: Mapping[str, Any]) -> S:
    first: Any = initial
    names = field_names(first)
    only(facts, names or ["state"])
    changes = {name: frozen(value) for name, value in facts.items()}
    state: S
    if not names:
        state = changes.get("state", first)
    else:
        state = (
            first._replace(**changes) if hasattr(first, "_replace") else replace(first, **changes)
        )
    return state
