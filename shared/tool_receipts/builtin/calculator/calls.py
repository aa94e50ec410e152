"""Turns the sum that a text sets into a call."""

from collections.abc import Sequence
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.messages import Messages
from tool_receipts.normalize.currencies import codes_of, read_currency
from tool_receipts.reading.question import Extent, Hit, Reading
from tool_receipts.reading.sums.cited import read_cited_sum
from tool_receipts.reading.sums.gate import LONGEST_SUM
from tool_receipts.reading.sums.nodes import Node, formula_of
from tool_receipts.reading.sums.problem import tagged
from tool_receipts.reading.sums.reader import Sum, read_sum
from tool_receipts.reading.sums.remarks import assumptions, question_back
from tool_receipts.reading.sums.revisions import with_figures_of
from tool_receipts.reading.sums.scanning import terms_of
from tool_receipts.reading.sums.terms import Term, clauses_of, labels_of
from tool_receipts.schemas.plan import DOCUMENTS, Call, clarify
from tool_receipts.tools.binder import Binding

MESSAGES = Messages(__file__)
_TOOL = "calculator"
_MOST_STEPS = 40


class Frame(NamedTuple):
    sum: Sum
    clauses: list[Extent]
    said: str
    question: str | None = None
    """What the documents are asked, when the sum starts from a figure of theirs."""
    terms: Sequence[Term] = ()
    base: Node | None = None
    """The earlier result that the terms work on."""


def read(reading: Reading, base: Node | None = None) -> Frame | None:
    """None also for a sum that a document sets the terms of."""
    if reading.has("fx", "pair"):
        return None
    terms = None if "source" in reading.hits and _names_a_source(reading) else _terms(reading)
    if terms and (found := read_sum(terms, base)):
        clauses = clauses_of(terms)
        return Frame(found, clauses, reading.text[clauses[0].start : clauses[-1].end], None, terms, base)
    is_cited = "figure" in reading.hits and not (base or reading.has("currency", "currency_weak"))
    return _on_a_cited_figure(reading) if is_cited else None


def _names_a_source(reading: Reading) -> bool:
    """In the clause that asks. The 10k of a sum is no annual report."""
    figures = {number[:2] for number in reading.numbers}
    return not reading.asking.isdisjoint(
        reading.clauses(hit for hit in reading.all("source") if hit[:2] not in figures)
    )


def _terms(reading: Reading) -> list[Term] | None:
    """None for a sum in several currencies."""
    names = reading.all("currency", "currency_weak")
    sure = [name for name in names if name.tag == "currency"]
    names = [name for name in names if name in sure or _is_counted(reading, name)]
    named = [set(codes_of(name.value)) for name in names]
    if named and not set.intersection(*named):
        return None
    units = sorted((_unit(reading, name) for name in sure or names), key=lambda unit: not unit.isupper())
    tags = [{"currency": units[0]} | ({} if reading.said(name).isalpha() else {"leading": ""}) for name in names]
    terms = terms_of(reading, zip(names, tags, strict=True))
    held = {term.node.unit for term in tagged(terms, "money") if term.node}
    is_converted = held and sure and any(term.tags["currency"] not in held for term in tagged(terms, "currency"))
    is_a_target = (sure and "into" in reading.hits) or any(term.text.isascii() for term in tagged(terms, "currency"))
    return None if len(held) > 1 or is_converted or (is_a_target and not held) else terms


def _on_a_cited_figure(reading: Reading) -> Frame | None:
    cited = read_cited_sum(reading)
    if cited is None or all(cited.steps.start <= hit.start < cited.steps.end for hit in reading.all("figure")):
        return None
    question = reading.closed_up([cited.steps, *cited.idle]).text
    return Frame(cited.sum, [Extent(0, len(reading.text))], reading.said(cited.steps), question)


def _is_counted(reading: Reading, name: Hit) -> bool:
    """Whether a name that is also an ordinary word has the company of a currency's: "20 pounds", "in pounds"."""
    before, after = reading.word_before(name.start), reading.word_after(name.end)
    return (
        before[-1:].isdecimal()
        or after[:1].isdecimal()
        or before in ("in", "to", "into", "many")
        or not before.isascii()
    )


def _unit(reading: Reading, name: Hit) -> str:
    """A shared name such as $ stays as it was written, since the sum is the same in any dollars."""
    codes = codes_of(name.value)
    said = reading.said(name)
    return codes[0] if len(codes) == 1 else f"{said}s" if said.isalpha() and read_currency(f"{said}s") else said


def read_on(earlier: Frame, reading: Reading) -> Frame | None:
    """Further steps on the last result, or the same sum with another figure: 再除以4呢, "and 20%?"."""
    results = earlier.sum.results
    if not results or earlier.question or len(reading.text) > LONGEST_SUM or reading.has("fx", "pair"):
        return None
    if again := _with_other_figures(earlier, reading):
        return again
    if "verdict" in results:
        return None
    final = results.get("total") or next(iter(results.values()))
    return read(reading, final) if len(formula_of(results)["steps"]) <= _MOST_STEPS else None


def _with_other_figures(earlier: Frame, reading: Reading) -> Frame | None:
    terms = _terms(reading)
    changed = terms and with_figures_of(earlier.terms, terms)
    found = read_sum(changed, earlier.base) if changed else None
    if not (terms and changed and found):
        return None
    return earlier._replace(sum=found, clauses=clauses_of(terms), said=reading.text, terms=changed)


def binding_of(frame: Frame | None, asker: Asker) -> Binding:
    if frame is None:
        return Binding([clarify(_TOOL, {}, ["expression"], asker.phrase(MESSAGES.unread))], used=())
    params = {"expression": frame.said}
    if frame.sum.doubt:
        return Binding([question_back(_TOOL, params, frame.sum, asker)], used=frame.clauses)
    formula = formula_of(frame.sum.results, frame.sum.scale)
    call: Call = {"tool": _TOOL, "params": params, "formula": formula, "computed": True}
    if frame.question:
        call["takes"] = {"amount": DOCUMENTS}
    notes = assumptions(frame.sum, asker)
    return Binding([call], notes, bool(frame.question), frame.clauses, frame.question, labels_of(frame.terms))
