"""Whether the facts give a figure: rounded to the digits shown, with the same sign, scale, unit and direction."""

from decimal import Decimal

from tool_receipts.attest.facts import Fact, Facts, as_a_year
from tool_receipts.attest.figures import Amount, Figure, Time, by_sentence, find_figures
from tool_receipts.attest.vocabulary import MONEY
from tool_receipts.normalize.dates import DateMention, Days
from tool_receipts.schemas.attestation import CheckedFigure

_ROUGHEST = Decimal("0.05")
"""How far "about" stretches."""
_FEW_ROWS = 16
_NEVER_IMPLIED = (MONEY, "share")


def check_text(text: str, facts: Facts) -> list[CheckedFigure]:
    checked: list[CheckedFigure] = []
    for figures in by_sentence(text, find_figures(text)):
        pointers = [_support(figure, text, facts) for figure in figures]
        if not all(pointers):
            _add_rows(pointers, figures, text, facts)
        for (start, end, *_), pointer in zip(figures, pointers, strict=True):
            checked.append(
                {"text": text[start:end], "start": start, "end": end, "supported": bool(pointer), "evidence": pointer}
            )
    return checked


def _add_rows(pointers: list[str | None], figures: list[Figure], text: str, facts: Facts) -> None:
    """A row supports a sentence that names both its day and one of its values. Of a few rows, the day is enough."""
    named = ((at, figure) for at, figure in enumerate(figures) if isinstance(figure, DateMention))
    for at, date in named:
        for day in {days.start for days in _readings(date, facts) if days.start == days.end} & facts.rows.keys():
            row = facts.of_rows(day)
            found = [_support(figure, text, row) if figure is not date else None for figure in figures]
            has_a_value = any(it for it, figure in zip(found, figures, strict=True) if _is_a_value(figure, text))
            if has_a_value or (len(facts.rows) <= _FEW_ROWS and not any(isinstance(each, Amount) for each in figures)):
                found[at] = row.periods[Days(day, day)]
                pointers[:] = [known or new for known, new in zip(pointers, found, strict=True)]


def _is_a_value(figure: Figure, text: str) -> bool:
    return not (isinstance(figure, DateMention) or as_a_year(text[figure.start : figure.end]))


def _support(figure: Figure, text: str, facts: Facts) -> str | None:
    said = text[figure.start : figure.end]
    if isinstance(figure, Time):
        return next(filter(None, map(facts.times.get, sorted(figure.readings))), None)
    if isinstance(figure, DateMention):
        return _for_date(figure, facts)
    if figure.value is None:
        return facts.unreadable.get(said)
    year = as_a_year(said)
    return (year and _within(year, facts)) or _for_amount(figure, figure.value, facts)


def _readings(date: DateMention, facts: Facts) -> set[Days]:
    """A date with no year is tried in each year that the facts have."""
    anchors = {(period.start.year, period.start.month): period.start for period in facts.periods}
    return set(filter(None, (date.resolve(today, "nearest") for today in (*facts.todays, *anchors.values()))))


def _for_date(date: DateMention, facts: Facts) -> str | None:
    for days in sorted(_readings(date, facts)):
        ends = [facts.periods.get(Days(day, day)) for day in days]
        is_whole_period = date.when.grain in ("month", "quarter", "half", "year")
        if pointer := facts.periods.get(days) or (_within(days, facts) if is_whole_period else all(ends) and ends[0]):
            return pointer
    return None


def _within(days: Days, facts: Facts) -> str | None:
    inside = (pointer for known, pointer in facts.periods.items() if days.start <= known.start <= known.end <= days.end)
    return next(inside, None)


def _for_amount(amount: Amount, value: Decimal, facts: Facts) -> str | None:
    """A fact that is silent on the unit or the direction counts only if no other could be the one meant."""
    near = facts.between(*_bounds(amount, abs(value)))
    near = [fact for fact in near if _has_its_sign(fact, amount, value) or fact.is_change]
    if amount.units:
        dimensions = {dimension for dimension, _ in amount.units}
        is_known = any(fact.units for fact in near) or not dimensions.isdisjoint(facts.dimensions)
        may_be_implied = not is_known and dimensions.isdisjoint(_NEVER_IMPLIED)
        near = [fact for fact in near if fact.units & amount.units or (may_be_implied and not fact.units)]
    if amount.per and (rates := [fact for fact in near if fact.per]):
        near = [fact for fact in rates if _has_its_pair(fact, amount)]
    if amount.move and (changes := [fact for fact in near if fact.is_change]):
        near = [fact for fact in changes if (fact.is_negative == (amount.move < 0)) != _is_turned(fact, amount)]
    elif amount.is_unsigned and (changes := [fact for fact in near if fact.is_change]):
        near = [fact for fact in changes if not fact.is_negative]
    return min(near, key=lambda fact: fact.pointer.endswith("/answer")).pointer if near else None


def _bounds(amount: Amount, size: Decimal) -> tuple[Decimal, Decimal]:
    """After a hedge, final zeros are no digits: "about 720" is anything that rounds to it."""
    if not amount.hedge or not size:
        return size - amount.step / 2, size + amount.step / 2
    coarse = max(amount.step, Decimal(1).scaleb(int(size.normalize().as_tuple().exponent)))
    if amount.hedge == "about":
        slack = max(amount.step / 2, min(coarse / 2, size * _ROUGHEST))
        return size - slack, size + slack
    slack = max(amount.step, min(coarse, size * _ROUGHEST * 2))
    return (size, size + slack) if amount.hedge == "over" else (size - slack, size)


def _has_its_sign(fact: Fact, amount: Amount, value: Decimal) -> bool:
    """A loss of 500 is -500."""
    return fact.is_negative == (value < 0) or (fact.is_negative and amount.move < 0) or not fact.size


def _is_turned(fact: Fact, amount: Amount) -> bool:
    """Beijing is ahead of Dubai as Dubai is behind Beijing."""
    return bool(fact.subject and amount.subject) and fact.subject != amount.subject


def _has_its_pair(fact: Fact, amount: Amount) -> bool:
    is_priced_alike = not amount.priced_in or not fact.units or any((MONEY, c) in fact.units for c in amount.priced_in)
    return is_priced_alike and not set(fact.per).isdisjoint(amount.per)
