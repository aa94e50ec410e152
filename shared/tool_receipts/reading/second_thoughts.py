"""Applies what the asker puts right in passing: "Paris, no, Rome"; 100美元换人民币，不对，200换日元.

Each thing that is meant takes the place of the earlier one that it is most like, so the question keeps its shape.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from tool_receipts.normalize.dates import DateMention, find_dates
from tool_receipts.normalize.dates.combine import within
from tool_receipts.normalize.numbers import Number
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.wordlists import TOKEN
from tool_receipts.reading.named_values import kinds, run_end
from tool_receipts.reading.question import Extent, Reading, Span, covered

_MOST = 4
_PAUSE = r"[,.;!?。…—-]"
_STARTS_AGAIN = r"no+|nope|nah|wait|h(?:ang|old) on|s(?:cratch|trike) that|不+[对是]?|[说打写搞]?错了|等等|等一下|算了"
_HESITATES = r"e+r+m?|u+[hm]+|oh|ah|sorry|actually|w?h?oops|[啊哦噢呃额]|抱歉|不好意思|对不起"
_WORD = f"(?:{_STARTS_AGAIN}|{_HESITATES})"
# These take something back only where they stand alone, unlike the phrases listed as `oops`: not the "no" of "no fees".
_SET_OFF = lazy_pattern(
    rf"{_PAUSE}+ *(?:(?:{_WORD} ?){{1,3}}{_PAUSE}+ *){{1,3}}|(?<=[^\x00-\x7f]) (?:不[对是]?|错了) "
    rf"|{_PAUSE} *(?:make it |改[成为])|(?<=[a-z?]) \*(?=[a-z][^*]*$)"
)
_DISOWNS = lazy_pattern(rf"(?<![a-z])(?:{_STARTS_AGAIN})(?![a-z])")
_GLUE = lazy_pattern(
    r"(?:[ ,.!是系对了在按用]|应该|还是|[换改兑折][成为]?|[看查]一?下?|我[是要想]?[说问]?的?"
    r"|\b(?:i meant?|it'?s|make (?:it|that)|(?:what|how) about|into|in|to|on|for|at|of|the|sorry|no)\b)*"
)
_ADDS = lazy_pattern(r"\b(?:too|also|as well|and)\b|[也和]|还[有要]")
_ONLY_SIGHS = lazy_pattern(r"(?:\W|[oa]h|[啊哦噢])*")
_COUNTED = lazy_pattern(r"\b(?:after|before|from|since|until)\b|[前后](?![天年])")
_ORDINAL = lazy_pattern(r"\d(?:st|nd|rd|th)")
_JOINTS = ("and", "和", "跟", "、")
_LONGEST_DATE = 12
_EDGES = " ,.;!?。"
_LONGEST_REPAIR = 4
"""In tokens. A longer clause is one of its own."""


class Edit(NamedTuple):
    start: int
    end: int
    instead: str = ""


class Value(NamedTuple):
    start: int
    end: int
    kind: int
    span: Span


def may_have_second_thoughts(reading: Reading) -> bool:
    return reading.has("oops", "rather") or bool(
        (reading.pauses or "*" in reading.text) and _SET_OFF.search(reading.folded)
    )


def as_meant(reading: Reading) -> Reading:
    """The same reading if nothing is put right."""
    for _ in range(_MOST):
        edits = next(filter(None, (_repair(reading, sign) for sign in _signs(reading)[:_MOST])), None)
        if not edits:
            break
        reading = reading.closed_up((edit[:2] for edit in edits), {edit.start: edit.instead for edit in edits})
    return reading


def loose_ends(reading: Reading) -> Iterator[Extent]:
    """The few words after each such sign that is left, unless they only add something that was not yet said."""
    for sign in _signs(reading)[:_MOST]:
        repair = _rest_of_clause(reading, sign.end)
        said = reading.folded[slice(*repair)]
        is_short = 0 < len(TOKEN.findall(said)) <= _LONGEST_REPAIR
        if is_short and not (_ADDS.search(said) or _closes_a_clause(reading, sign)):
            earlier, later = _values(reading, 0, sign.start), _values(reading, *repair)
            has_a_peer = any(one.kind == other.kind for one in earlier for other in later)
            is_unlisted = not later and covered(reading.all("topic")).isdisjoint(range(*repair))
            if has_a_peer or (earlier and is_unlisted) or _may_be_of_a_date(earlier, later):
                yield repair


def _signs(reading: Reading) -> list[Extent]:
    """Those that adjoin are one: "oh no, sorry, I meant"."""
    found = [Extent(hit.start, hit.end) for hit in reading.all("oops", "rather")]
    is_shouted = reading.text.isupper()
    for words in _SET_OFF.finditer(reading.folded):
        is_a_code = reading.text[slice(*words.span())].isupper() and not is_shouted  # Oslo, NO
        if not (is_a_code or _ONLY_SIGHS.fullmatch(words[0])):
            found.append(Extent(*words.span()))
    signs: list[Extent] = []
    for start, end in sorted(found):
        if signs and not reading.folded[signs[-1].end : start].strip(_EDGES):
            start, end = signs[-1].start, max(end, signs.pop().end)
        signs.append(Extent(start, end))
    return [sign for sign in signs if reading.folded[: sign.start].strip(_EDGES)]


def _values(reading: Reading, start: int, end: int) -> list[Value]:
    """Read by themselves, or the "no" of "Paris, no" would be Norway. Of two that overlap, the longer."""
    part = reading.without([(0, start), (end, len(reading.text))])
    dates, *others = kinds(part)
    doubtful = (date for date in part.dates if date.weak and (date.part_only or _ORDINAL.search(part.said(date))))
    every = [[*dates, *doubtful], *others, part.all(*part.role("predicate"))]
    found = [Value(span.start, span.end, kind, span) for kind, spans in enumerate(every) for span in spans]
    values: list[Value] = []
    for value in sorted(found, key=lambda value: (value.start, -value.end, -value.kind)):
        if not values or values[-1].end <= value.start:
            values.append(value._replace(end=value.end + reading.folded.startswith("%", value.end)))
    return values


def _rest_of_clause(reading: Reading, at: int) -> Extent:
    start = len(reading.folded) - len(reading.folded[at:].lstrip(_EDGES))
    end = reading.clause_span(reading.clause(Extent(start, start)))[1]
    return Extent(start, start + len(reading.folded[start:end].rstrip(_EDGES)))


def _repair(reading: Reading, sign: Extent) -> list[Edit]:
    if meant := _meant_before(reading, sign):
        edits = _replacements(reading, _values(reading, 0, meant.start), _values(reading, *meant), meant.start)
        return [*edits, Edit(meant.end, len(reading.folded[: sign.end].rstrip(_EDGES)))] if edits else []
    if reading.before(sign.end, "rather") and not reading.before(sign.end, "oops"):
        return []
    earlier, later = _values(reading, 0, sign.start), _meant_after(reading, sign)
    edits = _replacements(reading, earlier, later, sign.end)
    if edits is None:
        return []
    if edits:
        start = len(reading.folded[: sign.start].rstrip(" ,"))
        return [*edits, Edit(start, sign.end)]
    if later and _SET_OFF.match(reading.folded, sign.start) and not _may_be_of_a_date(earlier, later):
        return [Edit(*sign)]  # It only adds: "in Paris, no, tomorrow".
    return _retraced(reading, sign, earlier) or _started_again(reading, sign)


def _may_be_of_a_date(earlier: list[Value], later: list[Value]) -> bool:
    """The 2024 of "on 3 March 2025, sorry, 2024"."""
    is_a_number = len(later) == 1 and isinstance(later[0].span, Number)
    return is_a_number and any(isinstance(value.span, DateMention) for value in earlier)


def _closes_a_clause(reading: Reading, sign: Extent) -> bool:
    return reading.word_after(sign.end) == "," and reading.word_before(sign.start).isalpha()


def _meant_before(reading: Reading, sign: Extent) -> Extent | None:
    """A clause that is nothing but the thing meant: "…? Tuesday, sorry", "…, Turin I mean, tomorrow"."""
    if reading.folded[sign.end :].strip(_EDGES) and not _closes_a_clause(reading, sign):
        return None
    end = len(reading.folded[: sign.start].rstrip(" ,"))
    start = _rest_of_clause(reading, reading.clause_span(reading.clause(Extent(max(end - 1, 0), end)))[0]).start
    return Extent(start, end) if 0 < start < end == run_end(reading, start, end) else None


def _meant_after(reading: Reading, sign: Extent) -> list[Value]:
    """The values that follow with only small words between. "Actually, won too" takes nothing back."""
    values: list[Value] = []
    at = sign.end
    following = next((other.start for other in _signs(reading) if other.start >= sign.end), len(reading.text))
    for value in _values(reading, sign.end, following):
        gap = reading.folded[at : value.start]
        if values and gap.strip() in _JOINTS and gap in reading.folded[: sign.start]:
            gap = ""  # A list is said again.
        if not _GLUE.fullmatch(gap) or (values and gap.strip() != gap.strip(_EDGES)):
            break
        values.append(value)
        at = value.end
    return [] if reading.folded.startswith((" too", " as well", "也"), at) else values


def _replacements(reading: Reading, earlier: list[Value], later: Sequence[Value], at: int) -> list[Edit] | None:
    """Moves each later value, from `at` on, to the place of an earlier one. One that has none stays.

    None if one corrects something, but it is not clear how much of it.
    """
    edits: list[Edit] = []
    free = list(earlier)
    for value in later:
        peers = [peer for peer in free if peer.kind == value.kind] or _counts_in_dates(reading, earlier, value)
        is_said_again = len(peers) == sum(other.kind == value.kind for other in later if other.start >= value.start)
        if peers:
            slip = peers[0] if is_said_again else max(reversed(peers), key=lambda it: _likeness(reading, it, value))
            free = [peer for peer in free if peer is not slip]
            where, end = _part_replaced(reading, slip, value), _with_its_noun(reading, slip, value)
            if where is None or end is None:
                return None
            edits += [Edit(*where, reading.said(value)), Edit(at, end)]
        at = max(value.end, edits[-1].end if edits else 0)
    return edits


def _counts_in_dates(reading: Reading, earlier: list[Value], meant: Value) -> list[Value]:
    """The 10 of "10 days after 3 March, sorry, 15 days"."""
    if not isinstance(meant.span, Number):
        return []
    dated = covered(value for value in earlier if isinstance(value.span, DateMention))
    alike = (it for it in reading.numbers if reading.word_after(it.end) == reading.word_after(meant.end))
    return [meant._replace(start=it.start, end=it.end, span=it) for it in alike if it.start in dated]


def _part_replaced(reading: Reading, slip: Value, meant: Value) -> Extent | None:
    """All of it, but for a date that is built of others: "tomorrow morning, sorry, afternoon"."""
    old, new = slip.span, meant.span
    if not (isinstance(old, DateMention) and isinstance(new, DateMention)):
        return Extent(slip.start, slip.end)
    if within(new.when, old.when) or (new.part_only and not old.part):
        return Extent(slip.start, slip.start)  # "Friday? I mean next week" says which Friday.
    whole, shape = Extent(slip.start, slip.end), _shape(reading.folded, new)
    if _shape(reading.folded, old) == shape:
        return whole
    words = list(TOKEN.finditer(reading.folded, *whole))[:_LONGEST_DATE]
    parts = (Extent(first.start(), last.end()) for first, last in combinations_with_replacement(words, 2))
    alike = [part for part in parts if _shape_of(reading.folded[slice(*part)]) == shape]
    longest = max(alike, key=lambda part: part.end - part.start, default=None)
    if longest and all(longest.start <= part.start < longest.end for part in alike):
        return longest
    is_built = alike or old.when.grain is None or _COUNTED.search(reading.folded, *whole)
    is_only_a_part = new.part_only or (new.when.cycle == "month" and any(word[0].isdecimal() for word in words))
    return None if is_built or is_only_a_part else whole


def _shape(text: str, date: DateMention) -> Hashable:
    return date.part_only, date.when.grain, date.when.cycle, _COUNTED.search(text, date.start, date.end) is not None


def _shape_of(text: str) -> Hashable:
    """None unless it is one date and nothing else."""
    return next((_shape(text, date) for date in find_dates(text) if date[:2] == (0, len(text))), None)


def _with_its_noun(reading: Reading, slip: Value, meant: Value) -> int | None:
    """Where what is meant ends: after the "miles" of "5 miles in km, sorry, 8 miles". None for "8 feet"."""
    end = max(meant.end, _rest_of_clause(reading, meant.start).end)
    tail = reading.folded[meant.end : end]
    if not tail or _values(reading, meant.end, end):
        return meant.end
    if reading.folded.startswith(tail, slip.end):
        return end
    has_a_noun = reading.word_after(slip.end).isalpha() and run_end(reading, slip.end, len(reading.text)) == slip.end
    return None if isinstance(meant.span, Number) and has_a_noun and len(tail.split()) == 1 else meant.end


def _likeness(reading: Reading, slip: Value, meant: Value) -> tuple[bool, bool, bool, bool]:
    """By what leads up to each, by how it ends, and by what follows."""
    before = [reading.word_before(value.start) for value in (slip, meant)]
    first, second = (TOKEN.findall(reading.folded, value.start, value.end) for value in (slip, meant))
    is_vague = first == ["$"] or reading.after(slip.start, *reading.role("vague")) is not None
    is_a_time = [isinstance(it, DateMention) and it.part_only for it in (slip.span, meant.span)]
    return (
        (first[-1] == "%") == (second[-1] == "%") and is_a_time[0] == is_a_time[1],
        before[0] == before[1] or all(word.isdecimal() for word in before),
        first[-1].rstrip("s") == second[-1].rstrip("s") or is_vague,
        reading.word_after(slip.end) == reading.word_after(meant.end) != "",
    )


def _retraced(reading: Reading, sign: Extent, earlier: list[Value]) -> list[Edit]:
    """Goes back a word or two and on from there: "5 miles in km, no, in metres"."""
    repair = _rest_of_clause(reading, sign.end)
    words = TOKEN.findall(reading.folded, *repair)
    tail = list(TOKEN.finditer(reading.folded, earlier[-1].end, sign.start))[-_LONGEST_REPAIR:] if earlier else []
    start = next((word.start() for word in tail[:-1] if [word[0]] == words[:1]), None)
    return [Edit(start, repair.start)] if start and 1 < len(words) <= _LONGEST_REPAIR else []


def _started_again(reading: Reading, sign: Extent) -> list[Edit]:
    """A question with a subject of its own takes the place of the one before: "…, no wait, what's the time in Rome"."""
    repair = _rest_of_clause(reading, sign.end)
    clause = reading.clause(Extent(len(reading.folded[: sign.start].rstrip(_EDGES)) - 1, 0))
    is_a_request = clause in reading.asking or reading.has_in({clause}, "topic", *reading.role("predicate", "subject"))
    subjects: list[Span] = [*reading.all(*reading.role("subject")), *reading.numbers, *reading.places]
    is_whole = reading.clause(repair) in reading.worded_as_questions and not covered(subjects).isdisjoint(
        range(*repair)
    )
    if not (_DISOWNS.search(reading.folded, *sign) and is_a_request and is_whole) or _ADDS.search(
        reading.folded, *repair
    ):
        return []
    return [Edit(reading.clause_span(clause)[0], repair.start)]
