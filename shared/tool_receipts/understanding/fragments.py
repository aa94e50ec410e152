"""Tells a fragment that goes on from the question before from a question of its own."""

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import ASIDES, Reading, covered

LEANING = lazy_pattern(
    r"\b(?:it|that|this|they|them|there|those|so|then|else|other|left)\b"
    r"|[这那它也比差剩够]|其他|的话"
)
"""Words by which a clause goes on from another."""
_OF_THE_ASKER = lazy_pattern(r"\b(?:(?:my|our) (?!bad|mistake)[a-z]+(?: number)?|i'?m|i am) #?$|我今年$")
_A_STRAY_WORD = 2
_A_NAME = 6
_A_VALUE = 2
_ASKING_AGAIN = frozenset({"and", "so", "what", "was", "is", "will", "it", "be", "like", "at", "on", "?"})


def is_a_courtesy(reading: Reading) -> bool:
    """A bare "thanks" does not change the topic."""
    return not (reading.unlisted or reading.hits.keys() - {"ask", "follow"} or reading.numbers)


def only_changes_values(reading: Reading) -> bool:
    """As "and in Dallas?" does, and not "what about rain?" or a whole new question."""
    if reading.has("topic", *reading.role("predicate")) and not reading.has(*reading.role("converting")):
        return False
    return reading.leans or len(reading.pieces) <= _A_VALUE


def has_no_subject(reading: Reading) -> bool:
    """As in "what time?", and "what was it a week ago?". On its own, each would be for the clock or the calendar."""
    if reading.tokens[:2] == ["what", "time"]:
        return not any(map(str.isalnum, reading.tokens[2:]))
    if reading.folded.removeprefix("那").rstrip("呢?") in ("几点", "几点钟"):
        return True
    if "it" not in reading.tokens or not reading.dates or "what_day" in reading.hits:
        return False
    dated = covered(reading.dates)
    words = (token for at, token in zip(reading.edges[::2], reading.tokens, strict=False) if at not in dated)
    return _ASKING_AGAIN.issuperset(words)


def is_fragment(reading: Reading, previous: Reading | None) -> bool:
    """Whether it is too little to be a question of its own. Statements around a fragment are small talk.

    With no `previous`, whether it would be after some question or other.
    """
    asking = reading.clauses(hit for hit in reading.all("ask") if reading.folded[hit.start] != "?")
    leaning = reading.clauses(reading.all("follow"))
    request_clauses = asking | leaning if reading.pauses or leaning else {0}
    # One tool's look-alike is another's subject: after "5 km in miles", "in kg?" goes on from it.
    asides = [tag for tag in ASIDES if tag != "lookalike" or (previous and tag not in previous.hits)]
    if "elsewhere" in reading.hits or reading.has_in(request_clauses, *asides) or _numbers_the_asker(reading):
        return False
    left = reading.unexplained
    if sum(left.values()) <= _A_STRAY_WORD * (not asking) and not reading.has("org", *asides):
        return True
    is_a_bare_name = len(reading.unlisted) == len(reading.pieces) <= _A_NAME
    if not asking and (is_a_bare_name or _repeats_a_name(reading, previous or reading)):
        return True
    if any(clause in left or reading.has_in({clause}, "org") for clause in asking):
        return False
    bare = {
        clause
        for clause in range(len(reading.pauses) + 1)
        if left.get(clause, 0) <= _A_STRAY_WORD * (clause in leaning)
    }
    named = reading.clauses([*reading.dates, *reading.numbers, *reading.places, *reading.all(*reading.role("name"))])
    return bool(
        reading.uncorrected
        or bare & (leaning | named)
        or (leaning and not asking and named and reading.has("sum", "errand"))
    )


def _numbers_the_asker(reading: Reading) -> bool:
    """Its only figure is a reference or an age, with no unit: "and my order 4521?", "I'm 45"."""
    if len(reading.numbers) != 1 or reading.dates or reading.has(*reading.role("name")):
        return False
    return bool(_OF_THE_ASKER.search(reading.folded, 0, reading.numbers[0].start))


def _repeats_a_name(reading: Reading, previous: Reading) -> bool:
    """An unknown place comes back with more said of it."""
    return bool(reading.tokens) and reading.tokens[0] in {word.value for word in previous.leftovers}
