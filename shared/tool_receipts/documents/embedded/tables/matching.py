"""How well a row, under one of its headers, accounts for a question's terms."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.tables.match import (
    AS_ROLE,
    BY_CAPTION,
    BY_CONTEXT,
    BY_NEAR_NAME,
    BY_SECTION,
    USED,
    Match,
    by_column,
    is_total,
    label_of,
)
from tool_receipts.documents.embedded.tables.near_matches import (
    is_about_other_rows,
    leaves_a_sibling_unsaid,
    near_matches_in,
)
from tool_receipts.documents.embedded.tables.question import DATA, ROLE, Question, with_roles
from tool_receipts.documents.embedded.tables.series import as_series
from tool_receipts.documents.index_format import Cell, Name, Row, row_from
from tool_receipts.documents.terms import CONCEPT, is_han, is_money, pairs
from tool_receipts.documents.word_patterns import any_of
from tool_receipts.normalize.money_units import PERCENT
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list

_ROWS_CONSIDERED = 80
_MOST_FROM_CONTEXT = 3
_LONGEST_LABEL = 40
_OPTIONAL_HEADERS = frozenset(("@total", "账 面 价 值"))
_OF_ANY_FIGURE = frozenset(("result", "outcom", "figur", "detail", "结 果", "数 据", "内 容", "详 情"))
"""Headers that say nothing where they are a row's only one."""
_OPTIONAL_WORDS = re.compile(r"^(?:@total |net |unit )+|(?: (?:net|expens|cost))+$")


@cache
def _near_names() -> dict[str, list[str]]:
    """For each key of a row, the terms that it may stand in for."""
    near: dict[str, list[str]] = {}
    for section in read_word_list(DATA / "near_names.txt"):
        for key in section.phrases:
            near.setdefault(key, []).append(section.tag)
    return near


def _without(key: str, terms: list[str]) -> list[str] | None:
    """The terms with a key's struck out. Chinese must stand together, while words may come in any order."""
    wanted = key.split()
    if wanted[0] in terms:
        for at in range(len(terms) - len(wanted) + 1):
            if terms[at : at + len(wanted)] == wanted:
                return [*terms[:at], USED, *terms[at + len(wanted) :]]
    if any(map(is_han, wanted)) or not set(wanted).issubset(terms):
        return None
    left = list(terms)
    for term in dict.fromkeys(wanted):
        left[left.index(term)] = USED
    return left


class _Struck(NamedTuple):
    terms: list[str]
    cost: int = 0
    stands_in: bool = False


def _strike(name: Name, terms: list[str]) -> _Struck | None:
    for key in name.keys:
        if (left := _without(key, terms)) is not None:
            return _Struck(left)
    for key in name.keys:
        for near in _near_names().get(key, ()):
            if (left := _without(near, terms)) is not None:
                return _Struck(left, BY_NEAR_NAME + ("@diluted" in key), stands_in=True)
        shorter = _OPTIONAL_WORDS.sub("", key)
        if shorter and shorter != key and (left := _without(shorter, terms)) is not None:
            return _Struck(left, BY_NEAR_NAME)
    return None


def _longest_within(run: Sequence[str], text: str) -> int:
    length = 0
    while length < len(run) and f" {' '.join(run[: length + 1])} " in text:
        length += 1
    return length if length > 1 or (length and not is_han(run[0])) else 0


@lru_cache(maxsize=4096)
def _may_be_struck(term: str) -> bool:
    """An English word that asks for arithmetic does so even if a caption has it too."""
    return term != USED and (
        not term.isascii() or with_roles([term])[0] in (term, "#filler", "#total", "#parent", "#percent")
    )


def _strike_found(terms: list[str], text: str, *, piecewise: bool = True) -> tuple[list[str], int]:
    """Strikes each stretch of terms that a text has too, unless it is no more than roles and fillers.

    A Chinese name is not matched `piecewise`: 中国银行 is not 中国建设银行.
    """
    left, count, at, text = list(terms), 0, 0, f" {text} "
    while at < len(left):
        length = _longest_within(list(takewhile(_may_be_struck, left[at:])), text)
        first = left[at]
        if length and not all(term.startswith(ROLE) for term in with_roles(left[at : at + length])):
            left[at : at + length] = [USED]
            count += length
            at += not piecewise and at + 1 < len(left) and is_han(left[at + 1]) and is_han(first)
        at += 1
    return left, count


def _unexplained(terms: list[str]) -> bool:
    return any(term != USED and not term.startswith(ROLE) for term in with_roles(terms))


def roles_beside(terms: list[str], table: list[Row]) -> set[str] | None:
    """What is left of a question once the words in and above a table are struck out. None unless that is all roles."""
    names = [name for row in table for name in (*row.labels, row.section, *chain(*(cell.column for cell in row.cells)))]
    text = " | ".join([table[0].caption, table[0].context, *(key for name in names for key in name.keys)])
    terms, _ = _strike_found(terms, table[0].source.names, piecewise=False)
    terms, _ = _strike_found(terms, text)
    return None if _unexplained(terms) else {term[1:] for term in with_roles(terms) if term != USED}


def _account_for(terms: list[str], row: Row, *, wants_words: bool) -> tuple[int, list[str], bool] | None:
    """The cost of what the labels left over, its roles, and whether the company was named."""
    terms, named = _strike_found(terms, row.source.names, piecewise=False)
    cost = 0
    for text, price in (
        (" | ".join(row.section.keys), BY_SECTION),
        (row.caption, BY_CAPTION),
        (row.context, BY_CONTEXT),
    ):
        if (
            not _unexplained(terms)
            or (wants_words and price > BY_SECTION)
            or (price == BY_CONTEXT and any(is_money(term) or is_han(term) for term in terms))
        ):
            break
        terms, count = _strike_found(terms, text)
        if price == BY_CONTEXT and count > _MOST_FROM_CONTEXT:
            return None
        cost += count * price
    if _unexplained(terms):
        return None
    roles = [term[1:] for term in with_roles(terms) if term != USED]
    cost += AS_ROLE * sum(role not in ("filler", "consolidated") for role in roles)
    return cost, roles, bool(named)


def _strike_all(names: list[Name], struck: _Struck, spare: list[str]) -> tuple[_Struck, list[Name]]:
    found = []
    for name in names:
        further = _strike(name, struck.terms)
        if not further and spare and (borrowed := _strike(name, spare)):
            further = borrowed._replace(terms=struck.terms, cost=borrowed.cost + BY_SECTION)
        if further:
            struck = _Struck(further.terms, struck.cost + further.cost, struck.stands_in or further.stands_in)
            found.append(name)
    return struck, found


def _is_a_rate_of(names: list[Name], cell: Cell) -> bool:
    """A per cent in the row of an amount is its growth or its share, and not the amount."""
    return cell.unit == PERCENT and "change" not in cell.marks and all(is_money(name.keys[0]) for name in names)


def _is_a_count_for(row: Row, question: Question) -> bool:
    """Under "Number of shares used", the row "Basic earnings per share" is no amount of earnings."""
    is_under_a_count = "number of" in fold(row.section.text) and not {"number", "share"} & set(question.terms)
    return is_under_a_count and any(is_money(term) for name in row.labels for term in name.keys[0].split())


def _matches_in(row: Row, question: Question) -> Iterator[Match]:
    as_asked_first = sorted(row.labels, key=lambda name: is_han(name.text) != question.is_chinese)
    by_row, labels = _strike_all(as_asked_first, _Struck(question.terms), question.spare)
    for column, cells in by_column(row):
        struck, headers = _strike_all(column, by_row, question.spare)
        if question.unsaid == "column" and labels:
            headers = column
        optional = _OPTIONAL_HEADERS | _OF_ANY_FIGURE if len(cells) == len(row.cells) else _OPTIONAL_HEADERS
        unnamed = [name for name in column if name not in headers and optional.isdisjoint(name.keys)]
        if "change" in cells[0].marks:
            unnamed = unnamed[:-1]
        is_whole = is_total(row)
        is_an_item = any(name.keys[0].startswith(CONCEPT) for name in headers) and not row.source.company
        by_header_alone = is_an_item or question.unsaid == "row"
        if unnamed or not (labels or (headers and (is_whole or by_header_alone))):
            continue
        if accounted := _account_for(struck.terms, row, wants_words=question.wants_words):
            cost, roles, is_named = accounted
            names = [*(labels or row.labels[:2]), *headers]
            if "percent" not in roles:
                cells = [cell for cell in cells if not _is_a_rate_of(names, cell)]
            cost += struck.cost + (0 if labels or is_whole else BY_CONTEXT) + len(column) - len(headers)
            if question.spare_words and (len(column) > len(headers) or not labels):
                cost += BY_CAPTION  # A row or a column that the other part names comes before the total.
            label = label_of(names[not labels and is_whole and bool(row.labels) :])
            if cells:
                # The total of a column of revenue is the total revenue itself.
                stands_in = struck.stands_in and not (is_whole and not labels and "@total_revenue" in question.terms)
                fillers = roles.count("filler")
                yield Match([row] * len(cells), cells, label, cost, frozenset(roles), fillers, is_named, stands_in)


def _label_terms(terms: list[str]) -> Iterator[str]:
    """The terms of every label that the question could hold: its words, and each stretch that has Chinese."""
    for start, term in enumerate(terms):
        if (not is_han(term) and not with_roles([term])[0].startswith(ROLE)) or term == "@total":
            yield term
        stretch, has_han = "", False
        for following in terms[start : start + _LONGEST_LABEL]:
            stretch, has_han = stretch + following, has_han or is_han(following)
            yield from [stretch] * has_han
    yield from (term for key, asked in _near_names().items() if set(asked) & set(terms) for term in key.split())


def _without_period_headers(row: Row) -> Row:
    """ "First" above "Quarter" names a period, which the cell has already, and no column."""

    def says_more(name: Name) -> bool:
        return not all(term.isdigit() or any_of("of_a_period").fullmatch(term) for term in name.keys[0].split())

    if not any(cell.column for cell in row.cells):
        return row
    cells = [cell._replace(column=list(filter(says_more, cell.column))) if cell.period else cell for cell in row.cells]
    return row._replace(cells=cells)


def _in_row(row: Row, question: Question) -> list[Match]:
    exact = list(_matches_in(row, question))
    if (
        question.wants_words
        or question.unsaid
        or question.is_chinese
        or any(match.cost < BY_CONTEXT for match in exact)
    ):
        return exact
    return list(near_matches_in(row, question)) or exact


def rows_for(rows: Shelf, question: Question) -> list[Row]:
    """Those whose labels or headers have some of the question's terms."""
    asked = [*question.terms, USED, *question.spare]
    in_words = [] if question.is_chinese else [*filter(_may_be_struck, question.words), "@total", "balanc"]
    terms = list(filter(rows.count, dict.fromkeys([*_label_terms(asked), *in_words])))
    years = [str(period.year - back) for period in question.periods for back in (0, 1)]
    about = [*(term for term in question.terms if not is_han(term)), *pairs(question.terms), *years]
    # A word that could ask for arithmetic may be a name, as in "the Growth fund", if no other word names a row.
    as_names = (term for term in question.terms if not _may_be_struck(term) and rows.count(term))
    hits = rows.search(terms or as_names, about, _ROWS_CONSIDERED, favouring=("standing0", "standing1"))
    return [_without_period_headers(row_from(record)) for _, record in hits]


def find_matches(rows: Shelf, question: Question) -> list[Match]:
    found = rows_for(rows, question)
    if question.unsaid and len(found) == _ROWS_CONSIDERED:
        return []  # There may be more.
    matches = (match for row in found if not _is_a_count_for(row, question) for match in _in_row(row, question))
    return as_series(
        [
            match
            for match in matches
            if not (is_about_other_rows(match, question, found) or leaves_a_sibling_unsaid(match, question, found))
        ]
    )
