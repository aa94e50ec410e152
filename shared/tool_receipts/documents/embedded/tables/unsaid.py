"""Questions that leave a figure's basis, column or row unsaid."""

import datetime as dt
import re
from functools import cache

from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.tables.cells import Selection, select
from tool_receipts.documents.embedded.tables.choice import Found, Outcome, choose
from tool_receipts.documents.embedded.tables.matching import find_matches, rows_for
from tool_receipts.documents.embedded.tables.question import Question, names_a_concept, read_question, with_roles
from tool_receipts.documents.terms import CONCEPT, key_terms, label_terms
from tool_receipts.documents.word_patterns import any_of, phrases_of
from tool_receipts.normalize.text import fold
from tool_receipts.schemas.documents import Operation

_MOST_COLUMNS, _MOST_ROWS = 4, 20
_WHICH_ONE = re.compile(r"哪一?[个家款种位类]|\bwhich\b")
_A_TOTAL = re.compile(r"total|\ball\b|overall|average|[合总小共]计|全部|平均")


@cache
def _bases() -> list[tuple[str, list[str]]]:
    return [(phrase, label_terms(phrase)) for phrase in phrases_of("basis")]


def _bases_printed(rows: Shelf, question: Question, item: str) -> list[tuple[str, list[str]]]:
    """Each costs a search, so an English one must stand in a row that the question names."""
    indexed = [
        (phrase, terms)
        for phrase, terms in _bases()
        if rows.count(key := key_terms(" ".join(terms))[-1]) or rows.count(key + item)
    ]
    if len(indexed) < 2 or question.is_chinese:
        return indexed
    known = {*question.terms, *(term for _, terms in indexed for term in terms)}
    beside: set[str] = set()
    for row in rows_for(rows, question):
        names = [*row.labels, *(name for cell in row.cells for name in cell.column)]
        if any(known.issuperset(key.split()) for name in names for key in name.keys):
            beside.update(any_of("basis").findall(fold(" | ".join(name.text for name in names))))
    return [basis for basis in indexed if basis[0] in beside]


def on_each_basis(rows: Shelf, question: Question, outcome: Outcome) -> Found | None:
    """A figure that is printed both as reported and as underlying, where the question says neither."""
    bases = any_of("basis")
    if bases.search(question.folded) or (outcome.best and not bases.search(fold(outcome.best.match.label))):
        return None
    at = next((at for at, term in enumerate(question.terms) if term.startswith(CONCEPT)), 0)
    printed = _bases_printed(rows, question, "".join(question.terms[at : at + 1]))
    found: dict[str, Selection] = {}
    for phrase, terms in printed if len(printed) > 1 else ():
        best = choose(rows, question.asking([*question.terms[:at], *terms, *question.terms[at:]])).best
        if best and phrase in fold(best.match.label):
            found[best.match.label] = best
    selections = sorted(found.values(), key=lambda each: each.match.row.start)
    if len(selections) < 2 or len({each.match.row.source.doc for each in selections}) > 1:
        return None
    if any(each.operation for each in selections):
        return Found([], choices=tuple(found), has_row=True)
    return Found(selections, has_row=True)


def as_a_price(rows: Shelf, question: Question, today: dt.date) -> Found | None:
    """A price list's own word for its prices need not be the question's, which may be just "how much"."""
    price, asking = any_of("price"), any_of("asks_a_price")
    if names_a_concept(question.terms) or not (price.search(question.folded) or asking.search(question.folded)):
        return None
    thing = price.sub(" ", asking.sub(" ", question.folded))
    names = [name for name in phrases_of("price") if rows.count(key_terms(" ".join(label_terms(name)))[-1])]
    outcomes = [choose(rows, read_question(f"{thing} | {name}", today)) for name in names]
    found = {outcome.best.match.label: outcome for outcome in outcomes if outcome.best}
    if len(found) > 1:
        return Found([], choices=tuple(found), has_row=True)
    return next(map(Found.of, [*found.values(), *(outcome for outcome in outcomes if outcome.choices)]), None)


def _plain_figures(rows: Shelf, question: Question, roles: set[str]) -> list[Selection]:
    """One for each match, in the table's order. Nothing if one has none, or the question has other roles."""
    matches = sorted(find_matches(rows, question), key=lambda match: (match.row.start, match.cells[0].at or 0))
    if any(match.roles - {"filler"} != roles or match.stands_in for match in matches):
        return []
    selections = [each for match in matches if (each := select(match._replace(roles=frozenset()), question))]
    return selections if len(matches) == len(selections) == sum(len(each.cells) for each in selections) else []


def in_each_column(rows: Shelf, question: Question) -> Found | None:
    """A question that names a table and a row, as "the hotel limit in London" does, gets the whole row."""
    selections = [] if question.wants_words else _plain_figures(rows, question._replace(unsaid="column"), set())
    is_one_row = len({each.match.row.id for each in selections}) == 1
    names_the_table = all(each.match.cost for each in selections)
    if is_one_row and names_the_table and len(selections) <= _MOST_COLUMNS:
        return Found(selections, has_row=True)
    return None


def among_rows(rows: Shelf, question: Question, today: dt.date) -> Found | None:
    """A question for the highest or lowest of a column, as in "Which region had the highest revenue?"."""
    if not _WHICH_ONE.search(question.folded):
        return None
    roles = with_roles(question.terms)
    operation: Operation = "high" if "#high" in roles else "low"
    if "#which" in roles or f"#{operation}" not in roles:
        return None
    asked = read_question(_WHICH_ONE.sub(" ", question.folded), today)._replace(unsaid="row")
    selections = [
        each
        for each in _plain_figures(rows, asked, {operation})
        if each.match.row.labels and not _A_TOTAL.search(fold(each.match.row.labels[0].text))
    ]
    columns = {(each.match.row.table_id, each.cells[0].at) for each in selections}
    return Found(selections, operation, has_row=True) if len(columns) == 1 < len(selections) <= _MOST_ROWS else None
