"""Finds what a plan leaves unread. Lists excuse the words of the clause that asks, and a model the other clauses."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Reading, Span, covered
from tool_receipts.understanding.accounting.asking_clause import AskingClause
from tool_receipts.understanding.accounting.other_clauses import EDGES, in_an_aside
from tool_receipts.understanding.accounting.words import harmless_words, marked
from tool_receipts.understanding.reader import Reader
from tool_receipts.understanding.turns import Request, Unread

_SUPPOSING = lazy_pattern(r"要是|如果|的话|\bif\b")
_SAID_TWICE = re.compile(r"(\w)[不没唔](?=\1)")


def unread_in(reader: Reader, reading: Reading, requests: Sequence[Request]) -> list[Unread]:
    used = _used(reading, requests)
    if reading.pauses:
        used -= _bare_question_words(reading, used)
    word_lists = sum((reader.binders[request.tool].WORD_LISTS for request in requests), ())
    words = marked(reading, used, harmless_words(reader.lexicon, word_lists))
    doubts = [*reading.ruled_out, *_taken_as_well(reader, reading, used)] if reading.loose_ends else reading.ruled_out
    unread = [Unread(text, requests[0].tool, "reverses") for text in doubts]
    unread += (Unread(text, request.tool, "reverses") for request in requests for text in request.binding.unread)
    if not words:
        return unread
    asking = asking_clauses(reading, used)
    lent = lent_values(reading, used, asking)
    tools = {reading.clause(cue): request.tool for request in requests for cue in request.cues}
    tool = requests[0].tool
    for clause, said in groupby(words, reading.clause):
        tool = tools.get(clause, tool)
        if clause in asking and clause > min(asking) and _asks_for_another_day(reading, clause):
            unread.append(Unread(reading.text[slice(*reading.clause_span(clause))].strip(EDGES), tool, "asks"))
        elif clause in asking:
            unread += AskingClause(reading, list(said), used, tool).unread()
        elif aside := in_an_aside(reading, list(said), lent, tool, min(asking, default=0)):
            unread.append(aside)
    return unread


def _taken_as_well(reader: Reader, reading: Reading, used: set[int]) -> list[str]:
    """The corrections that a call rests on, though what they correct has not been struck out."""
    words = marked(reading, set(), harmless_words(reader.lexicon, ()))
    taken = {word.start for word in words if word.is_loose} & used
    return [reading.said(span) for span in reading.loose_ends if not taken.isdisjoint(range(*span))]


def _asks_for_another_day(reading: Reading, clause: int) -> bool:
    """Made of the question's own words, but a search that no call makes: 要是下雨哪天不下."""
    return reading.has_in({clause}, "what_day") and bool(
        _SUPPOSING.search(reading.folded, *reading.clause_span(clause))
    )


def _used(reading: Reading, requests: Sequence[Request]) -> set[int]:
    used: set[int] = set()
    for request in requests:
        offsets = covered(request.binding.used)
        used |= offsets - _merely_passed_on(reading, request) if request.binding.question else offsets
    if "each" in reading.hits and sum(len(request.binding.calls) for request in requests) > 1:
        used |= covered(reading.hits["each"])
    for twice in () if reading.folded.isascii() else _SAID_TWICE.finditer(reading.folded):
        if twice.end() in used:  # The 降不 of 降不降温.
            used.update(range(*twice.span()))
    return used


def _bare_question_words(reading: Reading, used: set[int]) -> set[int]:
    """The 多少 of a further question, 一年要多少, which no call answers."""
    words = [hit for hit in reading.hits.get("how_much", ()) if hit.start in used]
    answered = {bisect_right(reading.pauses, offset) for offset in used - covered(words)} if len(words) > 1 else None
    return covered(word for word in words[1:] if answered and reading.clause(word) not in answered)


def _merely_passed_on(reading: Reading, request: Request) -> set[int]:
    """A later clause that names no figure is no part of the documents' question, though it goes to them with it."""
    if not (request.cues and reading.pauses):
        return set()
    last = reading.clause(request.cues[-1])
    if not reading.has_in(set(range(last + 1)), "figure", "source", "org", "sum"):
        return set()
    later = set(range(last + 1, len(reading.pauses) + 1)) - reading.clauses(reading.all("figure", "source"))
    clauses, question = (Extent(*reading.clause_span(clause)) for clause in later), request.binding.question or ""
    return covered(clause for clause in clauses if reading.said(clause).strip(EDGES) in question)


def asking_clauses(reading: Reading, used: set[int]) -> set[int]:
    """Those that put a question with a tool's words; failing that, those that open with them or hold the most."""
    if not reading.pauses:
        return {0}
    weights = Counter(bisect_right(reading.pauses, offset) for offset in used)
    if asking := reading.asking & weights.keys():
        return asking
    verbs = reading.all(*reading.role("converting"))
    commands = (verb for verb in verbs if verb.start in used and _opens_a_clause(reading, verb))
    return reading.clauses(commands) | {clause for clause, _ in weights.most_common(1)}


def _opens_a_clause(reading: Reading, word: Span) -> bool:
    return not reading.folded[reading.clause_span(reading.clause(word))[0] : word.start].strip()


def lent_values(reading: Reading, used: set[int], asking: set[int]) -> set[int]:
    """The offsets of what other clauses may lend. A question with a figure of its own borrows none."""
    if not reading.pauses:
        return used
    dated = covered(date for date in reading.dates if not date.weak)
    figures = (number for number in reading.numbers if number.start in used and number.start not in dated)
    return used if asking.isdisjoint(reading.clauses(figures)) else set()
