"""Chooses among the rows that could answer, or finds that the asker must."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from tool_receipts.documents.embedded.editions import is_later
from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.tables.cells import PART_OF_THE_YEAR, Selection, select
from tool_receipts.documents.embedded.tables.match import BY_CONTEXT, Match
from tool_receipts.documents.embedded.tables.matching import find_matches
from tool_receipts.documents.embedded.tables.question import Question, names_a_concept
from tool_receipts.documents.index_format import Cell, Source, Standing
from tool_receipts.normalize.reporting_periods import find_mentions
from tool_receipts.normalize.text import fold
from tool_receipts.schemas.documents import Operation

_MOST_CHOICES, _MOST_DISSENT = 8, 3
_ANNUAL_REPORT = re.compile("年 ?(?:度 ?)?报|annual report")
"""In a question, or in the terms of a document's names."""


class Outcome(NamedTuple):
    best: Selection | None = None
    choices: tuple[str, ...] = ()
    """What the asker must choose from."""
    has_row: bool = False
    """A row matched, even if it lacks the period."""
    dissent: Sequence[Selection] = ()
    """The same figure as other documents give it."""


class Found(NamedTuple):
    selections: list[Selection]
    operation: Operation | None = None
    choices: tuple[str, ...] = ()
    has_row: bool = False
    dissent: Sequence[Selection] = ()
    is_for_its_table: bool = False
    """The row was not asked for, but shows which periods its table has."""
    is_of_a_namesake: bool = False
    """A group was asked about, and the figures are of a company that has its name without that word."""

    @classmethod
    def of(cls, outcome: Outcome) -> "Found":
        best = outcome.best
        return cls([best] if best else [], best and best.operation, outcome.choices, outcome.has_row, outcome.dissent)


def _owner(source: Source) -> str:
    return source.company or source.subject


def _same_owner(one: Source, other: Source) -> bool:
    names = [{fold(name) for name in (source.company, source.subject) if name} for source in (one, other)]
    if one.company and other.company:
        return fold(one.company) == fold(other.company)
    if not (names[0] or names[1]):
        return one.doc == other.doc or bool(one.year and other.year)
    return any(a in b or b in a for a in names[0] for b in names[1])


def _values(selection: Selection) -> list[str]:
    return [cell.value for cell in selection.cells]


def _rank(selection: Selection, question: Question) -> tuple[object, ...]:
    match, cell = selection.match, selection.cells[-1]
    source, year = match.row.source, cell.period.year if cell.period else 0
    return (
        selection.misfit >= PART_OF_THE_YEAR,
        "change" in cell.marks,
        "parent" in cell.marks,
        match.row.standing == Standing.PROSE and match.cost > 12,
        match.cost,
        0 if question.periods and question.periods[0].year > 0 else -year,
        bool(cell.period and cell.period.forecast),
        selection.misfit,
        source.year != (question.report_year or year),
        match.row.standing,
        match.fillers,
        fold(match.label) not in question.folded,
        cell.unit.power is None,
    )


def _telling_apart(rivals: list[Selection]) -> tuple[str, ...]:
    rows = [rival.match.row for rival in rivals]
    for names in (
        [next((name.text for name in row.labels if any(name not in each.labels for each in rows)), "") for row in rows],
        [row.section.text for row in rows],
        [row.statement for row in rows],
    ):
        if len(distinct := tuple(dict.fromkeys(filter(None, names)))) > 1:
            return distinct[:_MOST_CHOICES]
    return ()


def _close_enough(matches: list[Match]) -> list[Match]:
    """If the row that is asked for lacks the period, a row of its table that fits far worse is not it."""
    least: dict[tuple[str, int], int] = {}
    for match in sorted(matches, key=lambda match: match.cost):
        least.setdefault(match.row.table_id, match.cost)
    return [match for match in matches if match.cost < least[match.row.table_id] + BY_CONTEXT]


def _period_stated(selection: Selection, question: Question) -> list[object]:
    """A price or a limit that has only its document's year is a rule, which the next edition replaces."""
    row = selection.match.row
    around = " ".join([row.quote, *chain(*row.setting.header)])
    is_a_rule = not (question.periods or names_a_concept(question.terms) or find_mentions(fold(around)).says_anything)
    return [None if is_a_rule else cell.period and cell.period[:3] for cell in selection.cells]


def _differ(one: Cell, other: Cell) -> bool:
    """By more than rounding does, where both are in one currency."""
    if set(one.marks) - {"after"} != set(other.marks) - {"after"}:
        return False
    if len({cell.unit.as_fields()["currency"] for cell in (one, other)} - {None}) > 1:
        return False
    is_scaled = one.unit.power is not None and other.unit.power is not None
    sizes = [Decimal(cell.value).scaleb((cell.unit.power or 0) * is_scaled) for cell in (one, other)]
    steps = [int(size.as_tuple().exponent) for size in sizes]
    return abs(sizes[0] - sizes[1]) * 2 > Decimal(1).scaleb(max(steps))


def _with_dissent(best: Selection, selections: list[Selection], question: Question) -> Outcome:
    """Each other document's best figure, where it is of the same thing and differs. The latest document leads."""

    def kind(selection: Selection) -> tuple[object, ...]:
        match, cell = selection.match, selection.cells[0]
        is_forecast = bool(cell.period and cell.period.forecast)
        return match.cost, match.row.section.keys, _period_stated(selection, question), is_forecast

    def disagree(one: Selection, other: Selection) -> bool:
        return any(map(_differ, one.cells, other.cells))

    firsts = {each.match.row.source.doc: each for each in reversed(selections)}.values()
    alike = [
        each
        for each in firsts
        if kind(each) == kind(best) and _same_owner(each.match.row.source, best.match.row.source)
    ]
    for other in alike:
        if disagree(other, best) and is_later(other.match.row.edition, best.match.row.edition):
            best = other
    return Outcome(best, has_row=True, dissent=[each for each in alike if disagree(each, best)][:_MOST_DISSENT])


def choose(rows: Shelf, question: Question, *, doc: str | None = None) -> Outcome:
    matches = [match for match in find_matches(rows, question) if doc in (None, match.row.source.doc)]
    if question.report_year:
        matches = [match for match in matches if match.row.source.year == question.report_year] or matches
    if _ANNUAL_REPORT.search(question.folded):
        matches = [match for match in matches if _ANNUAL_REPORT.search(match.row.source.names)] or matches
    selections = [selection for match in _close_enough(matches) if (selection := select(match, question))]
    if not selections:
        return Outcome(has_row=bool(matches))
    selections.sort(key=lambda selection: (_rank(selection, question), selection.match.row.id))
    best = selections[0]
    owners = [best.match.row.source]
    for other in selections:
        source = other.match.row.source
        is_rival = other.match.is_named == best.match.is_named and _values(other) != _values(best)
        is_close = other.match.cost <= best.match.cost + (0 if best.match.is_named else 20)
        if is_rival and is_close and not any(_same_owner(source, owner) for owner in owners):
            owners.append(source)
    if len(owners) > 1:
        return Outcome(
            choices=tuple(_owner(source) or source.doc.rpartition(".")[0] for source in owners[:_MOST_CHOICES]),
            has_row=True,
        )
    rivals = [other for other in selections if _rank(other, question) == _rank(best, question)]
    # A statement gives a total before it breaks it down, and is printed before any restatement of it.
    is_first_in_statement = best.match.row.standing <= Standing.SUMMARY and not best.match.label.isascii()
    if is_first_in_statement:
        rivals = [other for other in rivals if other is best or other.match.row.source.doc != best.match.row.source.doc]
    differing = [other for other in rivals if _values(other) != _values(best)]
    choices = _telling_apart(rivals) if differing else ()
    if choices or any(other.match.row.source.doc == best.match.row.source.doc for other in differing):
        return Outcome(choices=choices, has_row=True)
    return _with_dissent(best, selections, question)
