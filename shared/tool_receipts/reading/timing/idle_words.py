"""Strange words that are shown to be idle: by being chatter, or by where they stand."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from tool_receipts.reading.lexicon import CHATTER, Lexicon
from tool_receipts.reading.question import Reading, covered

if TYPE_CHECKING:
    from tool_receipts.reading.timing.terms import Term

_STRANGERS = ("unknown", "occasion", "agent")
_OF_A_LEAD_IN = frozenset({*_STRANGERS, "pronoun", "home", "there", "beginning", "later", "joiner", "mended"})
_SUBJECTS = ("date", "place", "zone", "time")


def with_idle_words_plain(terms: list["Term"], question: Reading) -> list["Term"]:
    senses = {sense for term in terms for sense in term.senses}
    idle = {term.start for term in _chatter(terms, question)} if "unknown" in senses else set()
    if "wanting" in senses or "reason" in senses:
        clauses = (list(clause) for _, clause in groupby(terms, lambda term: term.clause))
        idle.update(term.start for clause in clauses for term in (*_lead_in(clause), *_reason(clause)))
    return [term._replace(senses={}) if term.start in idle else term for term in terms]


@cache
def _chatter_words() -> Lexicon:
    return Lexicon([CHATTER])


def _chatter(terms: Sequence["Term"], question: Reading) -> list["Term"]:
    """Not a character that stands beside a stranger, of whose word it may be half: the 宝 of 宝马."""
    chatter = covered(hit for hit in question.found_by(_chatter_words()) if hit.tag == "harmless")
    if not chatter:
        return []
    unknown = [term for term in terms if "unknown" in term.senses]
    pairs = (pair for pair in pairwise(unknown) if pair[0].end == pair[1].start)
    halves = {term.start for pair in pairs if any(one.start not in chatter for one in pair) for term in pair}
    return [term for term in unknown if term.start in chatter and term.start not in halves]


def _lead_in(clause: list["Term"]) -> Iterator["Term"]:
    """The 茶园问 of 茶园问谷雨的日期; "For the log I need the date in Oslo". What is wanted must be named after it."""
    for at, term in enumerate(clause):
        if term.has("wanting"):
            if any(later.has(*_SUBJECTS) for later in clause[at:]):
                yield from (word for word in clause[:at] if word.has(*_STRANGERS) and not word.has("beginning"))
            return
        if not _OF_A_LEAD_IN.issuperset(term.senses):
            return


def _reason(clause: list["Term"]) -> Iterator["Term"]:
    """What follows "so I can"."""
    opening = next((at for at, term in enumerate(clause) if at and term.has("reason")), len(clause))
    return (term for term in clause[opening:] if term.has(*_STRANGERS))
