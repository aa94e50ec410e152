"""Other ways of saying what a tool's examples say."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tool_receipts.declared.routing.features import is_chinese
from tool_receipts.normalize.wordlists import expand


class Group(NamedTuple):
    names: list[str]
    """The phrases that show a tool to be about this."""
    telling: re.Pattern[str]
    """Finds those."""
    phrases: list[str]
    any_phrase: re.Pattern[str]
    contrary: list[str]
    is_interchangeable: bool
    """Whether one of its phrases can stand in the place of a telling one."""
    is_a_subject: bool
    names_the_fact: bool


@cache
def all_groups() -> list[Group]:
    lines = (Path(__file__).with_name("data") / "synonyms.txt").read_text("utf-8").splitlines()
    return [_group(line) for line in lines if line and not line.startswith("#")]


def _group(line: str) -> Group:
    first, *rest = re.split(" ([+>-]) ", line.lstrip("!? "))
    names, after = _phrases(first), dict(zip(rest[::2], map(_phrases, rest[1::2]), strict=True))
    is_interchangeable = "+" in after or not after
    said = names + after.get("+", [])
    return Group(
        names=names,
        telling=_either(names),
        phrases=said if is_interchangeable else after.get(">", []),
        any_phrase=_either(said),
        contrary=after.get("-", []),
        is_interchangeable=is_interchangeable,
        is_a_subject=is_interchangeable and "?" not in line[:2],
        names_the_fact="!" in line[:2],
    )


def _either(phrases: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(rf"\b{it}(?:s|e?d)?\b" if it.isascii() else it for it in phrases), re.ASCII)


def _phrases(listed: str) -> list[str]:
    return [phrase for pattern in listed.split(", ") if pattern for phrase in expand(pattern)]


def groups_in(folded: str) -> list[Group]:
    """A phrase inside a longer one says nothing: a sales order is not about sales."""
    found = [(group, [it.span() for it in group.telling.finditer(folded)]) for group in all_groups()]
    spans = {span for _, own in found for span in own}
    inner = {(a, b) for a, b in spans if any(c <= a and b <= d and (c, d) != (a, b) for c, d in spans)}
    return [group for group, own in found if not inner.issuperset(own)]


def reworded(examples: Sequence[str], group: Group) -> Iterator[str]:
    """Folded examples with another phrase in the place of the group's. Each phrase is tried once."""
    places = {is_chinese(place.string): place for place in map(group.telling.search, reversed(examples)) if place}
    for phrase in group.phrases if group.is_interchangeable else ():
        if place := places.get(is_chinese(phrase)):
            yield place.string[: place.start()] + phrase + place.string[place.end() :]
