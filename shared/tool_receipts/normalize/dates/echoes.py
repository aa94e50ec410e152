"""A date that leaves its noun to the one before: "next Tuesday or the one after", 这周五和下个."""

from tool_receipts.normalize.dates.chart import alias, parse
from tool_receipts.normalize.dates.combine import derived, pinned
from tool_receipts.normalize.dates.lexicon import is_a, readings_of
from tool_receipts.normalize.dates.lists import Phrase
from tool_receipts.normalize.dates.meaning import UNREAD, When
from tool_receipts.normalize.dates.periods import Days, add_days, period

_LONGEST_ECHO = 5

alias("echo", "the one|weekday Side", "the Step|Coming one?", "Again weekday?")
alias("echo_of_this", "Step one?")


def with_echoes(words: tuple[str, ...], phrases: list[Phrase]) -> list[Phrase]:
    found: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if found and phrase[0] < found[-1][1]:
            continue  # The "Tuesday" of "the Tuesday after".
        found.append(phrase)
        following = phrases[at + 1 : at + 2]
        echo = _echo(words, phrase)
        # "The Tuesday after Easter" and "next week" are dates of their own.
        if echo and not any(
            first < echo[1] <= last and (echo[1] < last or first <= echo[0]) for first, last, _ in following
        ):
            found.append(echo)
    return found


def _echo(words: tuple[str, ...], phrase: Phrase) -> Phrase | None:
    first, start, lender = phrase
    start += words[start : start + 1] == (",",)
    if start >= len(words) or not is_a(words[start], "and", "or"):
        return None
    start += 1
    readings = [readings_of(word) for word in words[start : start + _LONGEST_ECHO]]
    for goal in ("echo", "echo_of_this"):
        for offset, length, steps in parse(readings, goal)[:1]:
            if offset == 0 and steps:
                is_clear = goal == "echo" or ("step", 0) in readings_of(words[first])
                return start, start + length, (_stepped(lender, steps) if is_clear else UNREAD)._replace(elliptic=True)
    return None


def _stepped(lender: When, steps: int) -> When:
    grain = lender.grain
    if grain in ("day", None) and "week" in (lender.cycle, *lender.stated):
        return derived(lender, lambda days: Days(*(add_days(day, 7 * steps) for day in days)), grain)
    if grain is None or (grain == "day" and lender.offset is None):
        return UNREAD  # The one after Christmas Day may be a day or a year later.
    return derived(pinned(lender), lambda days: period(days.start, grain, steps), grain)
