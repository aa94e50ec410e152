"""The ways to read a question: alone, as a follow-up to an earlier one, or as being about several rows."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.tables.cells import Selection
from tool_receipts.documents.embedded.tables.choice import Found, Outcome, choose
from tool_receipts.documents.embedded.tables.covered import periods_covered
from tool_receipts.documents.embedded.tables.match import USED
from tool_receipts.documents.embedded.tables.question import ROLE, Question, names_a_concept, read_question, with_roles
from tool_receipts.documents.embedded.tables.several import drops_a_company, find_several
from tool_receipts.documents.embedded.tables.unsaid import among_rows, as_a_price, in_each_column, on_each_basis
from tool_receipts.documents.terms import CONCEPT, label_terms, words
from tool_receipts.normalize.reporting_periods import Period
from tool_receipts.normalize.text import fold
from tool_receipts.schemas.documents import Operation

FOLLOW_UP = re.compile(r"^\W*(?:那么?|还有|再看|and\b|what about|how about)|呢\W*$")
OF_THE_LAST_TWO = re.compile(
    r"^\W*(?:那么?|and |so )?(?:[两二]者|[它他]们|两家)?(?:"
    r"(?:哪一?[个家年]|谁)的?(?:更|比较)?(?:(?P<high>[高多大])|[低少小])一?[些点]?呢?"
    r"|(?P<sum>加起来|合计|一共|总共)是?(?:多少)?呢?"
    r"|(?:which|who)(?: one)?(?: is| was|'s) (?:(?P<higher>higher|larger|bigger|more)|lower|smaller|less)"
    r"|(?P<total>in total|altogether|combined|together))\W*$"
)
_OPERATIONS: dict[str | None, Operation] = {"high": "high", "higher": "high", "sum": "sum", "total": "sum", None: "low"}
_ANOTHER_YEAR = re.compile(
    r"^\W*(?:那么?|and |what about |how about )?(?:in )?(?:the )?"
    r"(?:(?P<before>上一?年度?|前一年|(?:previous|prior) year|year before)"
    r"|[下后]一年度?|following year|year after)呢?\W*$"
)
_WHY = re.compile(r"为什么|为何|\bwhy\b")
_A_GROUP = re.compile(r"([a-z]+|\w{2}) ?(集团|控股|\bgroup\b|\bholdings?\b)")
_LONGEST_QUESTION = 300
_LONGEST_FOLLOW_UP = 16
_RATIOS = {
    "@debt_ratio": ("@liabilities", "@assets"),
    "@net_margin": ("@net_profit", "@revenue"),
    "@gross_margin": ("@gross_profit", "@revenue"),
}


def _completions(question: Question, earlier: Question) -> Iterator[Question]:
    """What is new may narrow the earlier question, or take the place of its company or of its label."""
    new, old = question.terms, earlier.terms
    merged = question._replace(folded=f"{earlier.folded} {question.folded}")
    if not question.periods and not question.recent:
        merged = earlier._replace(folded=merged.folded)
    old_roles = with_roles(old)
    labels = [term for term in old if term.startswith(CONCEPT)]
    before_label = list(takewhile(lambda term: not term.startswith(CONCEPT), old)) if labels else []
    if names_a_concept(new) and labels:
        yield merged.asking([*(term for term in old if term not in labels), USED, *new])
    else:
        yield merged.asking([*old, USED, *new])
    if any(not term.startswith(ROLE) for term in with_roles(new)) and any(
        not term.startswith(ROLE) for term in old_roles
    ):
        if labels and not names_a_concept(new):
            yield merged.asking([*new, USED, *old[len(before_label) :]])
            yield merged.asking([*before_label, USED, *new])
        elif not labels:
            company = label_terms(re.split(r"\d|的|'s ", earlier.folded)[0])
            yield merged.asking([*company, USED, *new])
            yield merged.asking([*new, USED, *old[len(company) :]])
        else:
            yield merged


def _in_the_light_of(rows: Shelf, question: Question, earlier: Question) -> tuple[Question, Outcome]:
    tried = []
    for completed in _completions(question, earlier):
        outcome = choose(
            rows, completed if completed.terms != earlier.terms or completed.periods != earlier.periods else question
        )
        if outcome.has_row:
            return completed, outcome
        tried.append(completed)
    return tried[0], Outcome()


def _follow(rows: Shelf, text: str, earlier: Question | None, today: dt.date) -> tuple[Question, Outcome]:
    question = read_question(text, today)
    if earlier is None or len(question.terms) > _LONGEST_FOLLOW_UP or _WHY.search(question.folded):
        return question, choose(rows, question)
    if step := _ANOTHER_YEAR.match(question.folded):
        years = -1 if step["before"] else 1
        periods = [period._replace(year=period.year + years) for period in earlier.periods or [Period(0)]]
        question = earlier._replace(periods=periods)
        return question, choose(rows, question)
    is_elliptical = FOLLOW_UP.search(question.folded.strip())
    alone = choose(rows, question)
    if alone.has_row and not alone.choices and not is_elliptical:
        return question, alone
    completed, outcome = _in_the_light_of(rows, question, earlier)
    return (completed, outcome) if outcome.has_row or (is_elliptical and not alone.best) else (question, alone)


def _worked_out(rows: Shelf, question: Question) -> Found:
    """A ratio that the document does not print, from the two items that define it."""
    for name in _RATIOS.keys() & question.terms:
        parts = [question.asking([item if term == name else term for term in question.terms]) for item in _RATIOS[name]]
        part = choose(rows, parts[0]).best
        whole = part and choose(rows, parts[1], doc=part.match.row.source.doc).best
        if part and whole and all(len(each.cells) == 1 and not each.match.stands_in for each in (part, whole)):
            return Found([part, whole] * (part.cells[0].period == whole.cells[0].period), "share", has_row=True)
    return Found([])


def _of_the_last_two(rows: Shelf, earlier: list[Question], operation: Operation) -> Found:
    pair = [best for each in earlier[-2:] if (best := choose(rows, each).best) and len(best.cells) == 1]
    return Found(pair, operation, has_row=True) if len(pair) == 2 and pair[0].cells != pair[1].cells else Found([])


def _is_a_namesake(question: Question, selection: Selection) -> bool:
    """A listed company's parent often has its name and "Group". A table of peers has the name in its row."""
    label = fold(selection.match.label)
    known = f" {selection.match.row.source.names} {'' if label.isascii() else ' '.join(words(label))} "
    return any(
        name and f" {name} " in known and f" {kind} " not in known and match[2] not in label
        for match in _A_GROUP.finditer(question.folded)
        for name, kind in [(" ".join(words(part)) for part in match.groups())]
    )


def find_figures(rows: Shelf, text: str, history: Sequence[str], today: dt.date) -> Found:
    if len(text) > _LONGEST_QUESTION:
        return Found([])
    earlier: list[Question] = []
    for turn in (turn[:_LONGEST_QUESTION] for turn in history[-3:]):
        earlier.append(_follow(rows, turn, earlier[-1], today)[0] if earlier else read_question(turn, today))
    if (asked := OF_THE_LAST_TWO.match(fold(text))) and (
        both := _of_the_last_two(rows, earlier, _OPERATIONS[asked.lastgroup])
    ).selections:
        return both
    question, outcome = _follow(rows, text, earlier[-1] if earlier else None, today)
    found = _figures_for(rows, question, outcome, today)
    return found._replace(is_of_a_namesake=any(_is_a_namesake(question, each) for each in found.selections))


def _figures_for(rows: Shelf, question: Question, outcome: Outcome, today: dt.date) -> Found:
    if several := on_each_basis(rows, question, outcome) or among_rows(rows, question, today):
        return several
    if not outcome.best and (covered := periods_covered(rows, question)):
        return covered
    if outcome.best and drops_a_company(question, outcome.best):
        listed = find_several(rows, question, today)
        return listed if listed.selections else Found.of(outcome)
    if outcome.best or outcome.choices:
        return Found.of(outcome)
    found = _worked_out(rows, question) if _RATIOS.keys() & question.terms else find_several(rows, question, today)
    if found.selections or outcome.has_row:
        return found if found.selections else Found.of(outcome)
    return as_a_price(rows, question, today) or in_each_column(rows, question) or Found([])
