"""Applies rules that make one term of several."""

from collections.abc import Callable, Iterable

from tool_receipts.reading.sums.nodes import Node
from tool_receipts.reading.sums.terms import NOTHING, Term

Joined = tuple[int, dict[str, str], Node | None] | None
"""How many terms become one, its tags and its worth."""

At = Callable[[int], Term]
"""Gives a term by its distance from the first that a rule may join."""

_BEYOND_THE_ENDS = [NOTHING] * 8


class Rule:
    """It is tried at each term with a tag of `starts_at`, in a question that has a tag of `needs`."""

    def __init__(self, join: Callable[[At], Joined], starts_at: str, needs: str = "") -> None:
        self.join, self.starts_at = join, frozenset(starts_at.split())
        self.needs = frozenset(needs.split()) or self.starts_at


def joined(terms: list[Term], rules: Iterable[Rule]) -> list[Term]:
    """Applies each rule in turn, from left to right."""
    present = {tag for term in terms for tag in term.tags}
    for rule in rules:
        if present.isdisjoint(rule.needs):
            continue
        for first in [term for term in terms if not rule.starts_at.isdisjoint(term.tags)]:
            if first not in terms:
                continue  # It has just been joined to an earlier one.
            at = terms.index(first)
            # Turned like a ring, so that a negative index reaches the terms before it.
            if found := rule.join((terms[at:] + _BEYOND_THE_ENDS + terms[:at]).__getitem__):
                count, tags, node = found
                present.update(tags)
                group = terms[at : at + count]
                text = " ".join([term.text for term in group])
                terms[at : at + count] = [Term(first.start, max(term.end for term in group), text, tags, node)]
    return terms
