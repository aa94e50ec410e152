"""Decides which of a question's mentions fills which param."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby, pairwise
from operator import itemgetter

from tool_receipts.declared.binding.slots import A_CODE, Mention, TextSlot
from tool_receipts.declared.placeholders import named_in
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.normalize.text import fold
from tool_receipts.reading.question import Extent, Reading, Span

Placed = dict[str, list[Mention]]
_WORD = re.compile(r"[a-z]+|\w")
_JOINS = re.compile(r"^\W*$|\b(?:and|or|plus|as well as|then)\b|[,、&/+和与跟及或同]|还[有是]")
_WANTED_IN = re.compile(r"(?:^|much )in $|[用按以]$")
_THAT_IN = re.compile(r"\b(?:that|it|this) in $")
_ADDS_UP = re.compile(
    r"\b(?:total|sum|plus|combined|together|altogether|in all)\b|一共|总共|合计|总[价额数]|加[起在上]|之和"
)
_FROM, _TO = frozenset({"from", "从"}), frozenset({"to", "到", "往", "去", "至"})


def placed(tool: DeclaredTool, reading: Reading) -> Placed:
    """Each mention, under one param. The longest comes first, so the 1234 of AB-1234 is no number."""
    rivals: dict[tuple[int, int], dict[str, Mention]] = {}
    for name, slot in tool.slots.items():
        for mention in slot.mentions(reading):
            rivals.setdefault(mention[:2], {})[name] = mention

    def precedence(span: tuple[int, int]) -> tuple[bool, int]:
        return all(isinstance(tool.slots[name], TextSlot) for name in rivals[span]), span[0] - span[1]

    kept: list[tuple[int, int]] = []
    taken: set[int] = set()
    for span in sorted(rivals, key=precedence):
        if taken.isdisjoint(range(*span)):
            kept.append(span)
            taken.update(range(*span))
    marked = {span: _marked(tool, rivals[span], reading, span) for span in kept}
    found: Placed = {}
    for span in sorted(kept, key=lambda span: (len(marked[span]), span)):
        # Where nothing tells two params apart, they are filled in the order that the examples have them.
        name = next((name for name in marked[span] if name not in found), marked[span][-1])
        found.setdefault(name, []).append(rivals[span][name])
    for name, said in found.items():
        if len(said) > 1:
            # Of "from Shanghai to Tokyo", a param that is only ever a destination takes the second.
            found[name] = [it for it in said if not the_wrong_way(tool, reading, {name: [it]})] or said
    return found


def is_listed(reading: Reading, one: Span, other: Span) -> bool:
    return bool(_JOINS.search(reading.folded[one.end : other.start])) or reading.clause(one) != reading.clause(other)


def strays(reading: Reading, mentions: Placed, settled: Collection[str]) -> list[Mention]:
    """Several values of a param make a list. One that is no part of it means something else: "my USD balance in CNY".

    The `settled` params have a value from the question before.
    """
    found = []
    for name, said in mentions.items():
        if name in settled and reading.after(said[0].start, "currency"):
            is_converted = reading.has("into", "restate") or _THAT_IN.search(reading.folded, 0, said[0].start)
            found += said if is_converted else []
        for one, other in pairwise(said):
            if one.found != other.found and not is_listed(reading, one, other):
                is_first = _WANTED_IN.search(reading.folded, 0, one.start) and reading.word_before(other.start) != "in"
                found.append(one if is_first else other)
    return found


def paired(mentions: Placed) -> list[Placed]:
    """The two of "beginner piano and advanced violin". None for "piano and violin, beginner and advanced"."""
    listed = {name: said for name, said in mentions.items() if len(said) > 1}
    groups: list[Placed] = []
    for name, run in groupby(sorted((it, name) for name, said in listed.items() for it in said), itemgetter(1)):
        said = [it for it, _ in run]
        if not groups or name in groups[-1]:
            groups.append({})
        groups[-1][name] = said
    return groups if len(groups) > 1 and all(group.keys() == listed.keys() for group in groups) else []


def totalling(reading: Reading, mentions: Placed) -> list[Extent]:
    """The words that would add up a list's answers, which are only given one by one."""
    is_a_list = any(len(said) > 1 for said in mentions.values())
    return [Extent(*it.span()) for it in _ADDS_UP.finditer(reading.folded)] if is_a_list else []


def codes_among(tool: DeclaredTool, mentions: Placed) -> list[Mention]:
    return [it for name, found in mentions.items() if tool.slots[name].evidence >= A_CODE for it in found]


def the_wrong_way(tool: DeclaredTool, reading: Reading, mentions: Placed) -> list[Extent]:
    """Each "from Tokyo" of a param that the examples have only as "to {city}", and the reverse."""
    found = []
    for name, said in mentions.items():
        for it in said:
            lead = _WORD.findall(reading.folded[: it.start])[-1:]
            for way, other in ((_FROM, _TO), (_TO, _FROM)):
                if way.intersection(lead):
                    usual = {word for words in _leads(tool, name) for word in words}
                    if usual & other and not usual & way:
                        found.append(Extent(reading.folded.rindex(lead[0], 0, it.start), it.end))
    return found


def _marked(tool: DeclaredTool, names: Iterable[str], reading: Reading, span: tuple[int, int]) -> list[str]:
    """Of params of one kind, those that follow the same word in an example: "from {origin}", 到{destination}."""
    names = list(names)
    if len(names) == 1:
        return names
    order = [*named_in(tool.definition.examples), *names]
    names.sort(key=order.index)
    before = _WORD.findall(reading.folded[: span[0]])[-1:]
    return [name for name in names if before and before in _leads(tool, name)] or names


def _leads(tool: DeclaredTool, name: str) -> list[list[str]]:
    around = (example.partition(f"{{{name}}}") for example in tool.definition.examples)
    return [_WORD.findall(fold(before))[-1:] for before, placeholder, _ in around if placeholder]
