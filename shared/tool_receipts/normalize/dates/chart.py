"""A small bottom-up parser. Rules are declared beside their examples, and the longest reading wins."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

Reading = tuple[str, Any]
"""A category, and the value that rules receive for it."""
Builder = TypeVar("Builder", bound=Callable[..., Any])

# No phrase is longer, and the limit keeps the time linear.
LONGEST_PHRASE = 32
_PREPOSITIONS = frozenset({"on", "of", "in"})


# Rank, category, builder, and the places of the values that it receives.
_Ending = tuple[int, str, Callable[..., Any], tuple[int, ...]]


class _Node:
    __slots__ = ("children", "endings")

    def __init__(self) -> None:
        self.children: dict[str, _Node] = defaultdict(_Node)
        self.endings: list[_Ending] = []


# For one start: by end, then by category, the rank of the rule that made a value and the value.
_Column = dict[int, dict[str, tuple[int, Any]]]
_RULES: list[tuple[int, str, str, Callable[..., Any]]] = []


def rule(category: str, *patterns: str, rank: int = 1) -> Callable[[Builder], Builder]:
    """Declares how to make a category.

    A pattern lists categories: `a|b` is either, `a?` is optional, and the builder receives the values of those that
    are capitalised. It returns None to decline. Between two readings of the same words, the lower rank wins.
    """

    def declare(build: Builder) -> Builder:
        _RULES.extend((rank, category, pattern, build) for pattern in patterns)
        return build

    return declare


def alias(category: str, *patterns: str, rank: int = 1) -> None:
    """Declares patterns that pass their one value on unchanged."""
    rule(category, *patterns, rank=rank)(lambda value: value)


@cache
def _trie() -> _Node:
    root = _Node()
    for rank, category, pattern, build in _RULES:
        paths: list[tuple[_Node, int, tuple[int, ...]]] = [(root, 0, ())]
        for element in pattern.split():
            names, captured = element.rstrip("?").lower().split("|"), not element.islower()
            paths = (paths if element[-1] == "?" else []) + [
                (node.children[name], depth + 1, (*captures, depth) if captured else captures)
                for node, depth, captures in paths
                for name in names
            ]
        for node, _, captures in paths:
            node.endings.append((rank, category, build, captures))
    return root


def readings_by_span(tokens: Sequence[Sequence[Reading]], goal: str) -> dict[tuple[int, int], Any]:
    """Every stretch of tokens that makes `goal`, for a caller that has its own way to choose among them."""
    columns = enumerate(_chart(tokens))
    return {(start, end): cell[goal][1] for start, column in columns for end, cell in column.items() if goal in cell}


def _chart(tokens: Sequence[Sequence[Reading]]) -> list[_Column]:
    chart: list[_Column] = [{} for _ in range(len(tokens) + 1)]
    for start in reversed(range(len(tokens))):
        chart[start][start + 1] = {category: (0, value) for category, value in tokens[start]}
        _fill(chart, start)
    return chart


def parse(tokens: Sequence[Sequence[Reading]], goal: str) -> list[tuple[int, int, Any]]:
    """The leftmost longest stretches of tokens that make `goal`, as start, end and value."""
    chart = _chart(tokens)
    found = []
    start = 0
    while start < len(tokens):
        end = _furthest(chart[start], goal)
        # "on May" must not cut "May 25" short.
        if end and not _PREPOSITIONS.isdisjoint(chart[start][start + 1]) and _furthest(chart[start + 1], goal) > end:
            end = 0
        if end:
            found.append((start, end, chart[start][end][goal][1]))
        start = end or start + 1
    return found


def _furthest(column: _Column, goal: str) -> int:
    return max((end for end, cell in column.items() if goal in cell), default=0)


def _fill(chart: list[_Column], start: int) -> None:
    """Everything that starts further right is known, so shorter readings here can grow into longer ones."""
    column, first_steps = chart[start], _trie().children
    end = start + 1
    while end <= max(column):
        if cell := column.get(end):
            agenda = list(cell)
            for category in agenda:  # One-element rules add to it meanwhile.
                if category in first_steps:
                    agenda += _grow(chart, start, end, first_steps[category], (cell[category][1],))
        end += 1


def _grow(chart: list[_Column], start: int, end: int, node: _Node, values: tuple[Any, ...]) -> list[str]:
    """Applies the rules that end here and follows those that go on. Returns the categories made here."""
    column, made = chart[start], []
    for rank, category, build, captures in node.endings:
        known = column[end].get(category) if end in column else None
        if (known is None or rank <= known[0]) and (value := build(*[values[at] for at in captures])) is not None:
            column.setdefault(end, {})[category] = (rank, value)
            made.append(category)
    if children := node.children:
        for further, cell in chart[end].items():
            for category in cell:
                if category in children and further - start <= LONGEST_PHRASE:
                    _grow(chart, start, further, children[category], (*values, cell[category][1]))
    return made
