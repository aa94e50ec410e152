"""A question about several figures: two that are compared, or items of several companies side by side."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.tables.cells import Selection
from tool_receipts.documents.embedded.tables.choice import Found, choose
from tool_receipts.documents.embedded.tables.match import USED
from tool_receipts.documents.embedded.tables.question import (
    GAP,
    TOTAL,
    Question,
    asks_a_total,
    read_question,
    with_roles,
)
from tool_receipts.documents.terms import is_money, label_terms
from tool_receipts.normalize.reporting_periods import find_mentions
from tool_receipts.normalize.text import fold
from tool_receipts.schemas.documents import Operation

_SHARE = r"(?:percentage|percent|proportion|share|%)"
_PAIRS: list[tuple[Operation, str]] = [
    ("share", r"(?P<a>.+?)占(?P<b>.+?)(?:比例|比重|比率|百分比|百分之|多少)"),
    ("share", rf"{_SHARE} of (?P<a>.+?),? as an? {_SHARE} of (?P<b>.+)"),
    ("share", rf"(?P<a>.+?),? as an? {_SHARE} of (?P<b>.+)"),
    ("share", rf"what {_SHARE} of (?P<b>.+?) (?:is|was|are|were|does|did|do|came|comes) (?P<a>.+)"),
    ("share", rf"{_SHARE}(?: of)?(?: constitution| contribution)? of (?P<a>.+) (?:over|out of|among|within) (?P<b>.+)"),
    ("share", rf"{_SHARE} of (?P<a>.+?) (?:in|to|of) (?P<b>(?:the )?total.*)"),
    ("share", rf"{_SHARE} (?:constitution|contribution) of (?P<a>.+?) (?:in|to) (?P<b>.+)"),
    ("share", r"(?:ratio \(in percentage\)|proportion) of (?P<a>.+?) to (?P<b>.+)"),
    ("ratio", r"ratio of (?P<a>.+?) (?:to|over|against) (?P<b>.+)"),
    ("ratio", r"(?P<a>.+?) as a ratio of (?P<b>.+)"),
    ("ratio", r"(?P<a>.+?)(?:与|和|对)(?P<b>.+?)(?:之比|比值|比率)"),
    ("ratio", r"(?P<a>.+?)是(?P<b>.+?)(?:几|多少)倍"),
    ("change", r"difference (?P<a>(?:in |of |between ).+) (?:and|versus|vs) (?P<b>.+)"),
    ("change", r"difference (?P<a>(?:in |of |between ).+?) (?:and|versus|vs) (?P<b>.+)"),
    ("change", r"how much (?:more|less|higher|lower) (?P<a>.+?) (?:than|(?:as )?compared (?:to|with)) (?P<b>.+)"),
    ("change", r"(?P<a>.+?)(?:与|和|跟|比)(?P<b>.+?)(?:相差|差额|差|多|少|高|低)(?:了|是|出)?多少"),
    ("high", r"(?P<a>.+?)(?:与|和|跟)(?P<b>.+?)(?:谁|哪家|哪个)(?P<c>.*?)更?(?:高|多|大)"),
    ("low", r"(?P<a>.+?)(?:与|和|跟)(?P<b>.+?)(?:谁|哪家|哪个)(?P<c>.*?)更?(?:低|少|小)"),
    ("high", r"(?:which|who)(?: company)? (?:\w+ ){1,2}(?:higher|larger|more)(?P<c>[^,:]*)[,:](?P<a>.+?) or (?P<b>.+)"),
    ("low", r"(?:which|who)(?: company)? (?:\w+ ){1,2}(?:lower|smaller|less)(?P<c>[^,:]*)[,:](?P<a>.+?) or (?P<b>.+)"),
]
"""Each has two sides, `a` and `b`. What stands before it goes with `a`, and `c` and what follows it with `b`."""
_GATHERING = re.compile(
    r"(?P<sum>\b(?:sum|total) of\b|\b(?:combined|altogether|together|in total)\b"
    r"|总和|加起来|一共|总共|[合总]计(?=是|为|多少|\W*$))"
    r"|(?P<average>(?<!weighted.)\baverage\b|平均[值数]|均值)"
)
_AND = re.compile(r"、|以及|和|与|及|跟|加上|加(?!权|工)|,? and\b|, (?!\d{4})| vs\b| versus ")
_AND_NO_YEAR = re.compile(rf"(?:{_AND.pattern})(?! ?(?:fy ?)?(?:19|20)\d\d)")
_JOINT = re.compile(r"(?=20\d\d ?年)|的|'s? | (?:of|for) ")
_SPACE = re.compile(r"(?<=\w) (?=\w)")
_MOST_PIECES, _MOST_FIGURES = 6, 12


def _place(selection: Selection) -> tuple[object, ...]:
    return selection.match.row.id, selection.match.label, selection.cells[0].period


def _each(rows: Shelf, texts: Sequence[str], whole: Question, today: dt.date, *, sharing: bool) -> list[Selection]:
    """Nothing unless every part is found. With `sharing`, a part may leave its label or its header to another."""
    parts = [read_question(text, today) for text in texts]
    selections: list[Selection] = []
    for part in parts:
        part = part._replace(periods=part.periods or whole.periods)
        own = selections[0].match.row.source.doc if selections else None
        spare = [word for other in parts if other.words != part.words for word in (*other.words, USED)]
        asked = part._replace(spare_words=spare) if sharing else part
        outcomes = (choose(rows, asked, doc=doc) for doc in dict.fromkeys((own, None)))
        best = next((outcome.best for outcome in outcomes if outcome.best), None)
        if best is None or best.operation:
            return []
        selections.append(best)
    return selections if len(set(map(_place, selections))) == len(selections) else []


def _size(selection: Selection) -> Decimal:
    cell = selection.cells[0]
    return Decimal(cell.value).scaleb(cell.unit.power or 0)


def _are_askew(one: Selection, other: Selection) -> bool:
    """In one table, but in two rows that share no column or no scale: one side is not what was meant."""
    rows = one.match.row, other.match.row
    is_one_table = rows[0].table_id == rows[1].table_id
    is_another_measure = (
        one.cells[0].column != other.cells[0].column or one.cells[0].unit.power != other.cells[0].unit.power
    )
    return is_one_table and rows[0].labels != rows[1].labels and is_another_measure


def _compared(rows: Shelf, question: Question, today: dt.date) -> Found | None:
    """None if the question compares nothing."""
    folded, found = question.folded, None
    for operation, pattern in _PAIRS:
        if match := re.search(pattern, folded):
            sides = match.groupdict()
            texts = [
                f"{folded[: match.start()]} {sides['a']}",
                f"{sides['b']} {sides.get('c', '')} {folded[match.end() :]}",
            ]
            pair, found = _each(rows, texts, question, today, sharing=True), Found([])
            if pair and all(len(selection.cells) == 1 for selection in pair) and not _are_askew(*pair):
                if operation == "change":
                    pair = sorted(pair, key=_size) if GAP.search(folded) else pair[::-1]
                return Found(pair, operation, has_row=True)
    return found


def _is_a_list(selections: list[Selection]) -> bool:
    # Two companies' revenue and profit are two sums, and not one.
    is_one_list = bool(selections) and len({each.match.row.source.doc for each in selections}) in (1, len(selections))
    return is_one_list and all(len(each.cells) == 1 and not _are_askew(each, selections[0]) for each in selections)


def _gathered(rows: Shelf, question: Question, today: dt.date) -> Found | None:
    """The sum or the average of a list of rows, columns or companies."""
    asked = list(_GATHERING.finditer(question.folded))
    if len({match.lastgroup for match in asked}) != 1 or any(re.search(each, question.folded) for _, each in _PAIRS):
        return None
    listed = re.sub(r"\btotal (?=number|amount|value)", "", _GATHERING.sub(" ", question.folded))
    selections = _side_by_side(rows, question._replace(folded=listed), today)
    operation: Operation = "sum" if asked[0]["sum"] else "average"
    return Found(selections, operation, has_row=True) if _is_a_list(selections) else None


def _totalled(rows: Shelf, question: Question, today: dt.date) -> Found | None:
    """ "The total revenue of A and B" is a sum, unless each has a row of that name."""
    if not asks_a_total(question) or sum(map(is_money, question.terms)) != 1:
        return None
    selections = _side_by_side(rows, question._replace(folded=TOTAL.sub(" ", question.folded)), today)
    is_a_label = any(TOTAL.search(fold(each.match.label)) for each in selections)
    return Found(selections, "sum", has_row=True) if _is_a_list(selections) and not is_a_label else None


def _grids(pieces: list[str], joints: re.Pattern[str]) -> Iterator[list[str]]:
    """In "A, B's revenue and profit", one piece joins the last of the first list to the first of the second."""
    for at, piece in enumerate(pieces):
        for joint in joints.finditer(piece):
            firsts, seconds = [*pieces[:at], piece[: joint.start()]], [piece[joint.end() :], *pieces[at + 1 :]]
            if len(firsts) * len(seconds) <= _MOST_FIGURES and _names_something(firsts[-1]):
                yield [f"{first} | {second}" for first, second in product(firsts, seconds)]


def _names_something(text: str) -> bool:
    return any(term != "#filler" for term in with_roles(label_terms(find_mentions(text).rest)))


def _pieces(question: Question, seam: re.Pattern[str]) -> list[str]:
    return [text for text in seam.split(question.folded) if _names_something(text)]


def _side_by_side(rows: Shelf, question: Question, today: dt.date) -> list[Selection]:
    pieces = _pieces(question, _AND)
    if not 1 < len(pieces) <= _MOST_PIECES:
        return []
    for texts in (*_grids(pieces, _JOINT), pieces, *_grids(pieces, _SPACE)):
        selections = _each(rows, texts, question, today, sharing=texts is pieces)
        if selections and all(each.match.roles <= {"filler", "consolidated", "parent"} for each in selections):
            # A piece that is only a year names nothing, and must not be lost.
            periods = {cell.period for each in selections for cell in each.cells}
            return selections if len(periods) >= len(set(question.periods)) else []
    return []


def drops_a_company(question: Question, selection: Selection) -> bool:
    """In a report on A that lists its peers, "A and B" is not B's row with A for its document."""
    pieces = _pieces(question, _AND_NO_YEAR)
    names = set(selection.match.row.source.names.split())
    return len(pieces) > 1 and selection.match.is_named and names.issuperset(label_terms(find_mentions(pieces[0]).rest))


def find_several(rows: Shelf, question: Question, today: dt.date) -> Found:
    if (
        found := _gathered(rows, question, today)
        or _compared(rows, question, today)
        or _totalled(rows, question, today)
    ):
        return found
    selections = _side_by_side(rows, question, today)
    return Found(selections, has_row=bool(selections))
