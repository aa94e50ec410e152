"""What a question about exchange rates says."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.builtin.fx_rate.binding.dates import bare_years, in_their_year, rate_dates, that_period
from tool_receipts.builtin.fx_rate.binding.digit_dates import digit_dates
from tool_receipts.builtin.fx_rate.binding.document_figures import wants_document_figure
from tool_receipts.builtin.fx_rate.binding.document_question import DocumentQuestion, parted
from tool_receipts.builtin.fx_rate.binding.doubts import as_locally_written, own_rate, with_doubts
from tool_receipts.builtin.fx_rate.binding.events import event_day, gain_in, undecided_day
from tool_receipts.builtin.fx_rate.binding.money import BY_START, Money, has_a_sum, loose_amounts
from tool_receipts.builtin.fx_rate.binding.names import moneys_in, origins_in
from tool_receipts.builtin.fx_rate.binding.sides import (
    Exchange,
    exchanges,
    is_target,
    with_countries,
    with_unknown_name,
)
from tool_receipts.builtin.fx_rate.binding.terms import EDGES, Series, Terms, names_one_day_of_each, series_of, terms_of
from tool_receipts.language import Words
from tool_receipts.normalize.currencies import home_currency
from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.numbers import Number
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.name_lists import lists_with_unknowns
from tool_receipts.reading.question import Extent, Reading, Span, covered
from tool_receipts.reading.sums.gate import may_set_a_sum
from tool_receipts.reading.unknown_days import unknown_day
from tool_receipts.reading.when import When, plausible_dates, unread, whens

if TYPE_CHECKING:
    from tool_receipts.builtin.fx_rate.binding.steps import Steps
    from tool_receipts.reading.sums.cited import CitedSum

_OF = lazy_pattern(r"的| of(?: \d{4})?")
_ASKING = ("fx", "rate", "convert", "how_much")
_FRAMING = (*_ASKING, "link", "between", "priced_in", "money", "unit", "price")


class Frame(NamedTuple):
    exchanges: list[Exchange]
    amount: Number | None
    """An amount whose currency was not said."""
    local: list[str]
    """The currencies of the places named, which settle a shared name."""
    whens: list[When]
    focus: list[str]
    wants: frozenset[str]
    """The tags that shape the request."""
    kind: str | None
    used: list[Span]
    notes: Sequence[Words] = ()
    """How its amounts were read, where they could be read another way."""
    question: DocumentQuestion | None = None
    """What the documents are asked, when the amount is theirs."""
    figure_period: When | None = None
    """The one period that the documents are asked about."""
    steps: "Steps | None" = None
    later_steps: "CitedSum | None" = None
    """What is done with a document's figure once it is converted."""


def steps_in(reading: Reading) -> "Steps | None":
    """The grammar of sums loads only for a question that may have one beside its conversion."""
    moneys = reading.once(moneys_in)
    if not (has_a_sum(moneys) and reading.once(may_set_a_sum)) or reading.once(gain_in):
        return None
    if len({money.codes for money in moneys}) < 2 and "fx" not in reading.hits:
        return None
    from tool_receipts.builtin.fx_rate.binding.steps import read_steps

    return read_steps(reading)


def frame(reading: Reading, asker: Asker) -> Frame:
    if steps := reading.once(steps_in):
        # Without the steps' words, "five nights" is no period and "average" no statistic.
        rest = _conversion_frame(reading.without((span.start, span.end) for span in steps.words), asker)
        if len(rest.whens) <= 1:
            return rest._replace(exchanges=[steps.exchange], amount=None, used=[*rest.used, *steps.used], steps=steps)
    if reading.once(wants_document_figure) and reading.once(may_set_a_sum):
        from tool_receipts.builtin.fx_rate.binding.steps import read_later_steps

        if later := read_later_steps(reading):
            rest = _conversion_frame(reading.without([later.steps, *later.idle]), asker)
            if rest.question and len(rest.whens) <= 1 and len(rest.exchanges[0].targets) == 1:
                return rest._replace(used=[*rest.used, later.steps, *later.idle], later_steps=later)
    return _conversion_frame(reading, asker)


def _conversion_frame(reading: Reading, asker: Asker) -> Frame:
    moneys = reading.once(moneys_in)
    if reading.once(wants_document_figure):
        return _document_frame(reading, moneys)
    if reading.numbers:
        moneys = with_doubts(reading, moneys)
    has_sum = has_a_sum(moneys)
    loose = [] if has_sum else _asked_amounts(reading, moneys)
    if reading.unlisted and "and" in reading.hits:
        moneys = _with_unknowns(reading, moneys)
    origins = _origins(reading, moneys)
    sides = exchanges(reading, moneys)
    if origins and len(moneys) < 2:
        sides = [with_countries(reading, sides[0], origins, home_currency(asker))]
    if len(moneys) == 1 and not loose and reading.unlisted and not (sides[0].sources and sides[0].targets):
        sides = [with_unknown_name(reading, sides[0])]
    amount = loose[-1] if loose else None
    if amount and len(sides) == 1 and sides[0].sources:
        sources = [source.counting(number) for source in sides[0].sources for number in loose]
        sides, amount = [Exchange(sources, sides[0].targets)], None
    notes: list[Words] = []
    if has_sum or loose:
        sides = [side._replace(sources=as_locally_written(reading, side.sources, asker, notes)) for side in sides]
    asked, terms = _days_and_terms(reading, moneys, loose, asker)
    if "into" in reading.hits and not reading.has("fx", "rate"):
        terms = terms._replace(wants=terms.wants | {"into"})
    used = [*terms.used, *asked, *_used_names(reading, moneys, sides), *filter(None, [amount])]
    if origins and not reading.whole:
        used += [origin for origin in origins if any(origin.codes[0] in money.codes for money in moneys)]
    return Frame(sides, amount, [origin.codes[0] for origin in origins], asked, *terms[:3], used, notes)


def _days_and_terms(
    reading: Reading, moneys: list[Money], loose: list[Number], asker: Asker
) -> tuple[list[When], Terms]:
    request, has_sum = _request(reading, moneys), has_a_sum(moneys)
    if has_sum and (gain := reading.once(gain_in)):
        terms = terms_of(reading, moneys + request)
        wants = terms.wants - {"predict", "future", "compare"}
        return gain.whens, Terms(
            [gain.role], wants, terms.kind, [*gain.used, *reading.all("fx_kind", "fx_ecb", "compare")]
        )
    series = series_of(reading, request, has_sum=has_sum)
    terms = terms_of(reading, [*request, *moneys] if not has_sum else request, series)
    if (has_sum or reading.dates) and (event := event_day(reading, moneys)):
        return [event[0]], terms._replace(used=terms.used + event[1])
    if has_sum and len(reading.dates) == 2 and (undecided := undecided_day(reading, moneys)):
        return [undecided], terms._replace(used=[*terms.used, undecided])
    dates = _dates(reading, moneys, loose, series)
    if dates and not series and (pointed := that_period(reading, dates)):
        return whens(reading, pointed[:1]), terms._replace(used=[*terms.used, *pointed])
    if reading.dates and dates:
        dates = rate_dates(reading, dates, request, asker, has_sum=has_sum, has_focus=bool(terms.focus))
    asked = whens(reading, in_their_year(reading, dates)) or unknown_day(
        reading, [*moneys, *reading.hits.get("fx", ())]
    )
    if series and names_one_day_of_each(reading, series, dates):
        asked = [unread(reading, series.start, series.end)]
    return asked, terms._replace(used=[*terms.used, *dates])


def _dates(reading: Reading, moneys: list[Money], loose: list[Number], series: Series | None) -> list[DateMention]:
    in_digits = reading.once(digit_dates) if reading.numbers else []
    if not reading.dates:
        return in_digits
    stated_rate = own_rate(reading) if has_a_sum(moneys) else ""
    taken = covered([*moneys, *loose, *in_digits, *filter(None, [series])])
    dates = plausible_dates(reading, taken)
    if len(dates) > 1 and "and" in reading.hits and any(date.when.grain != "day" for date in dates):
        # The 年末 of 2025年平均汇率和年末汇率 is the period's own end.
        dates = [date for date in dates if not (date.when.cycle and reading.after(date.start, "period_end"))]
    if series or reading.has("fx_focus", *EDGES):
        dates += bare_years(reading, taken | covered(dates))
    return sorted([date for date in dates if reading.said(date) != stated_rate] + in_digits, key=BY_START)


def _used_names(reading: Reading, moneys: list[Money], sides: list[Exchange]) -> list[Span]:
    """The currencies and amounts that are converted, their other mentions, and the words that join them."""
    bound = [money for side in sides for money in side.sources + side.targets]
    codes, starts = {code for money in bound for code in money.codes}, {money.start for money in moneys}
    used: list[Span] = [*bound, *[money.amount for money in bound if money.amount], *reading.all(*_FRAMING)]
    used += [money for money in moneys if not (money.amount or codes.isdisjoint(money.codes))]
    if "figure" in reading.hits:
        # "500,000 GBP of sales" says what the amount is.
        links = (_OF.match(reading.folded, money.end) for money in bound if money.amount)
        ends = [link.end() for link in links if link]
        used += filter(None, (reading.after(end, "figure") for end in ends))
    if "take_home" in reading.hits:
        # After a wage, 到手 asks for what is left of it once it is taxed.
        wage = min(starts, default=0) if "gross_pay" in reading.hits else len(reading.text)
        used += [hit for hit in reading.hits["take_home"] if hit.start < wage]
    if reading.has("per", "compare", "swap"):
        used += [
            hit
            for hit in reading.all("per", "compare")
            if not starts.isdisjoint(range(hit.end, hit.end + len(" the ") + 1))
        ]
        used += reading.all("swap") if len(sides) > 1 else []
    return used


def _with_unknowns(reading: Reading, moneys: list[Money]) -> list[Money]:
    unknown = [name for _, names in lists_with_unknowns(reading, moneys) for name in names if _is_a_coin(name.value)]
    return sorted(moneys + [Money(name.start, name.end, name.value, ()) for name in unknown], key=BY_START)


def _is_a_coin(name: str) -> bool:
    """An unknown word listed with currencies: XYZ, "zorkmids", 瓦坎达币."""
    return name.endswith(("币", "元", "s")) or (len(name) == len("USD") and name.isascii())


def _document_frame(reading: Reading, moneys: list[Money]) -> Frame:
    parts = reading.once(parted)
    terms = rate_terms(reading, parts.rate_phrases)
    is_a_list = moneys and is_target(reading, moneys[0]) and all(_is_listed(reading, money) for money in moneys[1:])
    sides = [Exchange([], moneys)] if is_a_list else exchanges(reading, moneys)
    periods = whens(reading, parts.figure_dates)
    used = [*parts.used, *terms.used, *_used_names(reading, moneys, sides)]
    return Frame(
        sides, None, [], whens(reading, parts.rate_dates), *terms[:3], used,
        question=parts.question, figure_period=periods[0] if len(periods) == 1 else None,
    )  # fmt: skip


def rate_terms(reading: Reading, phrases: list[Extent]) -> Terms:
    """For a document's figure. The 平均 of 平均薪酬 and the 期末 of 期末余额 are the figure's, and not the rate's."""
    inside = covered(phrases)
    hits = [hit for hit in reading.all("fx_focus", *EDGES) if hit.start in inside and hit.value in ("average", "")]
    terms = terms_of(reading, [*phrases, *reading.once(moneys_in)])
    named = reading.all("central_parity", "fx_kind", *terms.wants)
    focus = list(dict.fromkeys(hit.value or hit.tag for hit in hits))
    return Terms(focus, terms.wants - {"predict"}, terms.kind, [*hits, *named])


def _is_listed(reading: Reading, money: Money) -> bool:
    return bool(reading.before(money.start, "and")) or reading.word_before(money.start) in (",", "in")


def _request(reading: Reading, moneys: list[Money]) -> list[Span]:
    """The words that ask. A sum is often stated apart from them, in a clause of its own."""
    asking: list[Span] = [*reading.all(*_ASKING)]
    return asking + [money for money in moneys if not money.amount] or [*moneys]


def _asked_amounts(reading: Reading, moneys: list[Money]) -> list[Number]:
    loose = loose_amounts(reading, moneys)
    if loose and (len(loose) > 1 or len(moneys) > 1 or "fx" in reading.hits):
        loose = reading.asked(loose, _request(reading, moneys))
    # 日元现在是4.8还是5.0 offers rates.
    return [] if len(loose) > 1 and len(moneys) == 1 and "convert" not in reading.hits else loose


def _origins(reading: Reading, moneys: list[Money]) -> list[Money]:
    """Looked for only where they can matter: for a shared name, or a side that was not named."""
    shared = any(len(money.codes) > 1 for money in moneys)
    origins = origins_in(reading, moneys) if shared or len(moneys) < 2 else []
    return origins or (origins_in(reading.whole, moneys) if shared and reading.whole else [])
