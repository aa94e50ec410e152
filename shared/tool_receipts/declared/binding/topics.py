"""A few words around a code are no story. They say what is asked about: TR-101的发动机，现在多少度."""

from collections.abc import Sequence

from tool_receipts.declared.binding.leftovers import speaks_of_self
from tool_receipts.reading.question import Extent, Reading, Span

_LONGEST = 5
"""In tokens, apart from its codes."""


def names_a_topic(reading: Reading, part: Extent, codes: Sequence[Span]) -> bool:
    inside = [(it.start, it.end) for it in codes if part.start <= it.start < part.end]
    if not (inside and reading.pauses) or reading.clause(part) in reading.worded_as_questions:
        return False
    if reading.after(part.end, "and", "also"):
        return False
    rest = reading.without([(0, part.start), *inside, (part.end, len(reading.text))])
    return sum(token.isalpha() for token in rest.tokens) <= _LONGEST and not speaks_of_self(rest)
