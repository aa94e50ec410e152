"""What a question about trading days says, and what a follow-up changes in it."""

from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.reading.question import Reading, covered
from tool_receipts.reading.when import When, asked_dates, carried_over, plausible_dates, shared_day, unknown_day, whens
from tool_receipts.tools.trading_calendar.binding.names import NamedMarket, markets_in
from tool_receipts.tools.trading_calendar.binding.noticing import ASKS
from tool_receipts.tools.trading_calendar.binding.steps import Step, step_count, step_in

_WANTS = frozenset({
    "closed", "closures", "hours", "half_day", "underway", "remaining", "how_many", "how_much", "clock", "what_day",
    "past", "future", "forward", "trading_day", "settle", "why",
})  # fmt: skip


class Frame(NamedTuple):
    markets: list[NamedMarket]
    whens: list[When]
    step: Step | None
    wants: frozenset[str]
    """The tags that shape the question."""


def frame(reading: Reading, asker: Asker) -> Frame:
    cues = reading.all(*ASKS)
    markets = markets_in(reading, cues)
    step = step_in(reading)
    asked = []
    if reading.dates:
        dates = plausible_dates(
            reading, covered([*markets, *reading.all("trading_day")]) | (step.taken if step else frozenset())
        )
        asked = whens(reading, asked_dates(reading, dates, [*cues, *markets]) or dates[-1:])
    if whole := reading.whole:
        asked = asked or ([] if step else shared_day(whole, cues))
        markets = markets or markets_in(whole, cues)
    asked = asked or unknown_day(reading, cues)
    if len(asked) > 1:
        asked = [when for when in asked if when.part != "now"] or asked
    return Frame(markets, asked, step, _WANTS.intersection(reading.hits))


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    if "further" in reading.hits and earlier.step and earlier.step.n:
        return earlier._replace(step=earlier.step._replace(n=earlier.step.n + 1))
    later = frame(reading, asker)
    markets = later.markets or earlier.markets
    if not (later.step or reading.has(*ASKS, "clock")):
        # The same question, of another market, day or count.
        step = _recounted(earlier.step, later, reading) if earlier.step else None
        if not (later.markets or later.whens or step != earlier.step):
            return None
        wants = earlier.wants - {"underway"} if later.whens else earlier.wants
        return Frame(markets, carried_over(earlier.whens, later.whens), step, wants)
    if later.markets and earlier.markets and not reading.leans:
        return later
    counts_from_today = later.step and not later.step.edge and not reading.has("follow", "reopen", "that_day")
    return later._replace(markets=markets, whens=carried_over([] if counts_from_today else earlier.whens, later.whens))


def _recounted(step: Step, later: Frame, reading: Reading) -> Step:
    """As in "make it 5" and 往前呢."""
    dated = covered(later.whens)
    if counts := [number for number in reading.numbers if number.start not in dated]:
        step = step._replace(n=step_count(counts[0].value))
    if reading.has("backward", "forward") and not later.whens:
        step = step._replace(direction="previous" if "backward" in reading.hits else "next")
    return step
