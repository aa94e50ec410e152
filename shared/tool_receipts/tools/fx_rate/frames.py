"""What a question about exchange rates says, and what a follow-up changes in it."""

from dataclasses import replace
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.normalize.currencies import home_currency
from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.numbers import Number
from tool_receipts.reading.question import Reading, Span, covered
from tool_receipts.reading.when import When, asked_dates, carried_over, plausible_dates, whens
from tool_receipts.tools.fx_rate.figures import wants_document_figure
from tool_receipts.tools.fx_rate.money import Money, loose_amounts, moneys_in
from tool_receipts.tools.fx_rate.sides import Exchange, exchanges, origins_in

_WANTS = frozenset({"central_parity", "bank_price", "trend", "predict", "future", "period_end", "lately", "compare"})


class Frame(NamedTuple):
    exchanges: list[Exchange]
    amount: Number | None
    """An amount whose currency was not said."""
    local: list[str]
    """The currencies of the places named, which settle a shared name."""
    whens: list[When]
    focus: list[str]
    wants: frozenset[str]
    from_document: bool = False
    year: When | None = None
    """The year of the document's figure."""


def frame(reading: Reading, asker: Asker) -> Frame:
    moneys = reading.once(moneys_in)
    from_document = reading.once(wants_document_figure)
    cues: list[Span] = [*reading.all("fx", "rate", "convert", "how_much"), *(m for m in moneys if not m.amount)]
    loose = [] if from_document or any(money.amount for money in moneys) else loose_amounts(reading, moneys)
    if len(loose) > 1 or len(moneys) > 1 or reading.has("fx"):
        loose = reading.asked(loose, cues)
    shared = any(len(money.codes) > 1 for money in moneys)
    origins = origins_in(reading, moneys) if shared or (len(moneys) < 2 and not from_document) else []
    if reading.whole and shared and not origins:
        origins = origins_in(reading.whole, moneys)
    sides = exchanges(reading, moneys)
    if len(moneys) < 2 and not from_document:
        sides = [_with_countries(reading, sides[0], origins, asker)]
    amount = loose[-1] if len(loose) == 1 or (loose and not moneys) else None
    if amount and len(sides) == 1 and len(sides[0].sources) == 1:
        sides, amount = [sides[0]._replace(sources=[replace(sides[0].sources[0], amount=amount)])], None
    dates = plausible_dates(reading, covered([*moneys, *loose])) if reading.dates else []
    if from_document:
        # The 全年 of 按全年平均汇率 is the document's year, and not this one.
        dates = [date for date in dates if date.start not in covered(reading.all("period_average", "period_end"))]
    asked = _rate_dates(reading, dates) if from_document else _asked_dates(reading, dates, cues or moneys, asker)
    year = whens(reading, [date for date in dates if date not in asked and date.part != "now"][:1]) if from_document else []
    clauses = reading.clauses(cues or moneys) or {0}
    focus = [hit.value for hit in reading.all("fx_focus") if _is_about_the_rate(reading, hit, moneys) and not (from_document and hit.value != "average")]
    if from_document and not reading.has("period_average") and not any(reading.after(hit.end, "fx", "rate") for hit in reading.all("fx_focus")):
        focus = []
    if reading.has("how_much", "how_many") or {"rose", "fell"} <= set(focus) or not reading.asking or "how" in reading.tokens:
        focus = ["change" if want in ("rose", "fell") else want for want in focus]
    wants = frozenset(tag for tag in _WANTS.intersection(reading.hits) if tag in ("bank_price", "predict") or reading.has_in(clauses, tag))
    local = [origin.codes[0] for origin in origins]
    return Frame(sides, amount, local, whens(reading, asked), list(dict.fromkeys(focus)), wants, from_document, year[0] if year else None)


def _is_about_the_rate(reading: Reading, hit: Span, moneys: list[Money]) -> bool:
    clause = reading.clause(hit)
    return clause in reading.clauses([*moneys, *reading.all("fx", "rate")]) or clause not in reading.unexplained


def _with_countries(reading: Reading, said: Exchange, origins: list[Money], asker: Asker) -> Exchange:
    """Lets a country stand for the side that was not named: 日本的汇率, "what is a dollar worth in Mexico"."""
    origins = list({origin.codes: origin for origin in origins}.values())
    if not origins:
        return said
    if not said.sources and not said.targets:
        return Exchange(origins[:1], origins[1:2]) if len(origins) == 2 else Exchange(origins, [])
    money = (said.sources or said.targets)[0]
    converted = any(money.end <= hit.start for hit in reading.all("convert", "how_much", "link")) and money.usual
    others = [origin for origin in origins if origin.codes[0] not in money.codes or (converted and origin.codes[0] != money.usual and origin.start > money.start)]
    if said.targets:
        return Exchange(others[-1:], said.targets)
    home = home_currency(asker)
    if home not in money.codes and not reading.has("money"):
        others = [origin for origin in others if origin.start > money.start and reading.clause(origin) == reading.clause(money) and not reading.has("errand")]
    return Exchange(said.sources, others[-1:])


def _rate_dates(reading: Reading, dates: list[DateMention]) -> list[DateMention]:
    """Beside a document's figure, only a date on the rate itself: 按6月30日的汇率, "at yesterday's rate"."""
    return [
        date
        for date in dates
        if not reading.after(date.start, "period_end")
        and any(reading.after(date.end + gap, "fx", "rate") for gap in (0, 1, 2))
        and not reading.has("period_end")
    ]


def _asked_dates(reading: Reading, dates: list[DateMention], cues: list[Span], asker: Asker) -> list[DateMention]:
    """Leaves out the day of a trip or a purchase: 下周去东京，日元汇率多少."""
    if not dates:
        return []
    if reading.has("lately") and not reading.has("fx_focus"):
        dates = [date for date in dates if not any(hit[:2] == date[:2] for hit in reading.all("lately"))]
    asked = asked_dates(reading, dates, cues)
    foretells = reading.has("predict") or (reading.has("future") and not any(money.amount for money in reading.once(moneys_in)))
    if reading.has("errand") and not foretells:
        errands = reading.clauses(reading.all("errand"))
        asked = [date for date in asked if reading.clause(date) not in errands or _is_behind(reading, date, asker) or _rate_dates(reading, [date])]
    if asked:
        return asked
    if reading.has("that_day") or reading.has_in(reading.clauses(cues), "past") or "then" in reading.tokens[-2:]:
        return dates[:1]
    # A sum paid on a stated date is converted at that date's rate.
    return [date for date in dates if _is_behind(reading, date, asker) and not reading.folded[date.start : date.end].replace(" ", "").isalpha()][:1] if not reading.has("now") else []


def _is_behind(reading: Reading, date: DateMention, asker: Asker) -> bool:
    days = date.resolve(asker.today, "past" if reading.has("paid") else "nearest")
    return bool(days and days.start == days.end <= asker.today)


def follow(earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
    later = frame(reading, asker)
    before, now = earlier.exchanges[-1], later.exchanges[0]
    leans = reading.has("follow", "swap") or reading.uncorrected is not None or not reading.has("fx", "rate")
    if later.from_document or len(later.exchanges) > 1 or (not leans and before.sources and now.sources and not _settles(before, now)):
        return later
    if now.sources and now.targets:
        if not (reading.has("follow", "swap") or earlier.amount or _settles(before, now)):
            return later
        sides = [now]
    elif now.sources or now.targets:
        sides = [_with_currencies(earlier, now, reading, asker)]
    elif reading.has("swap"):
        home = [Money(0, 0, code, (code,)) for code in [home_currency(asker)] if code]
        sides = [Exchange(side.targets or home, [replace(money, amount=None) for money in side.sources]) for side in earlier.exchanges]
    elif later.amount or later.whens or later.focus or later.wants - {"future", "compare", "lately"} or reading.has("fx"):
        sides = earlier.exchanges
    else:
        return None
    amounts = [money.amount for money in before.sources if money.amount]
    amount = later.amount or earlier.amount or (amounts[0] if len(amounts) == 1 else None)
    if amount and sides[0].sources and (later.amount or not any(money.amount for money in sides[0].sources)):
        sides = [side._replace(sources=[replace(money, amount=amount) for money in side.sources]) for side in sides]
        amount = None
    return earlier._replace(
        exchanges=sides,
        amount=None if sides[0].sources else amount,
        local=later.local + earlier.local,
        whens=carried_over(earlier.whens, later.whens),
        focus=later.focus or earlier.focus,
        wants=later.wants | (earlier.wants - {"predict", "future"} if later.whens else earlier.wants),
    )


def _settles(before: Exchange, now: Exchange) -> bool:
    shared = [money for money in before.sources + before.targets if len(money.codes) > 1 and not money.usual]
    return any(set(new.codes) < set(old.codes) for old in shared for new in now.sources + now.targets)


def _with_currencies(earlier: Frame, now: Exchange, reading: Reading, asker: Asker) -> Exchange:
    """Puts the currencies of 那欧元呢 on the side where they belong."""
    before, new = earlier.exchanges[-1], now.sources or now.targets
    struck = [money.codes for money in reading.uncorrected.once(moneys_in)] if reading.uncorrected else []
    for old in before.sources + before.targets:
        narrows = set(new[0].codes) < set(old.codes) and (not old.usual or not reading.has("follow", "convert", "and") or new[0].name == reading.text.strip())
        if (narrows and not (now.targets and old in before.sources)) or (old.codes in struck and old.codes != new[0].codes):
            meant = replace(new[0], amount=new[0].amount or old.amount)
            return Exchange(*([meant if money is old else money for money in side] for side in before))
    if earlier.from_document and not new[0].amount:
        return Exchange(before.sources, new)
    if not before.sources:
        return Exchange(new, before.targets) if now.sources else Exchange([], new)
    if new[0].amount or (now.sources and reading.has("same_amount")):
        clash = any(target.codes == new[0].codes for target in before.targets)
        return Exchange(new, [replace(money, amount=None) for money in before.sources] if clash else before.targets)
    home = home_currency(asker)
    source_is_home = any(home in money.codes for money in before.sources)
    target_is_fixed = all(home in money.codes or money.codes == ("USD",) for money in before.targets)
    if before.targets and not any(home in money.codes for money in before.targets) and before.sources[0].amount:
        target_is_fixed = False
    if now.targets or new[0].codes == (home,) or source_is_home or not target_is_fixed:
        return Exchange(before.sources, new)
    return Exchange(new, before.targets)
