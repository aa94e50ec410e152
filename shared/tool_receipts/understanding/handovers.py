"""One tool's result as another's date or amount: "the rate ten working days after 3 March", "its price in USD"."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tool_receipts.asker import Asker
from tool_receipts.reading.question import Reading, covered
from tool_receipts.schemas.plan import Call
from tool_receipts.tools.binder import Binding, Claim, Notice
from tool_receipts.understanding.reader import Reader

if TYPE_CHECKING:
    from tool_receipts.understanding.turns import Request

_DATE = "date"


def handed_over(reader: Reader, reading: Reading, claims: list[Claim]) -> list[Claim]:
    """A claim that supplies a date, and those that take it, on the rest of the question. None unless there are both."""
    supplier = next((claim for claim in claims if claim.notice.supplies_date), None)
    if supplier is None:
        return []
    rest = reading.without((cue.start, cue.end) for cue in supplier.notice.cues)
    takers = [claim for claim in reader.claims(rest) if claim.tool != supplier.tool and claim.notice.strong]
    if not (takers and all(reader.tools[claim.tool].takes_date for claim in takers)):
        return []
    return [supplier, *(claim._replace(notice=claim.notice._replace(sure=True)) for claim in takers)]


def hands_on_an_amount(binding: Binding, rivals: Iterable[Notice]) -> bool:
    """Whether it has made the rivals' words into later steps on its own value."""
    is_chained = any("amount" in call.get("takes", ()) for call in binding.calls[1:]) and not binding.needs_document
    return is_chained and covered(binding.used) >= covered(cue for rival in rivals for cue in rival.cues)


def with_its_steps(reader: Reader, claims: list[Claim], asker: Asker) -> list[Claim]:
    """The chooser's claim alone, if the others are only for its later steps."""
    first, *others = claims
    binder = reader.binders[first.tool]
    if frozenset() == binder.CUES and any(frozenset() != reader.binders[claim.tool].CUES for claim in others):
        binding = binder.bind(binder.frame(first.reading, asker), asker)
        if hands_on_an_amount(binding, (claim.notice for claim in others)):
            return [first]
    return claims


def chained(requests: Sequence["Request"]) -> list["Request"]:
    """The first request's call gives the others' calls their date, unless they were given one."""
    supplier, *takers = requests
    named: list[Call] = [{**call, "name": _DATE} for call in supplier.binding.calls]
    if any("problem" in call for call in named):
        return [supplier, *(_with_calls(taker, []) for taker in takers)]
    later = [_with_calls(taker, list(map(_taking, taker.binding.calls))) for taker in takers]
    return [_with_calls(supplier, named), *later]


def _taking(call: Call) -> Call:
    return call if _DATE in call["params"] else {**call, "takes": {**call.get("takes", {}), _DATE: _DATE}}


def _with_calls(request: "Request", calls: list[Call]) -> "Request":
    return request._replace(binding=request.binding._replace(calls=calls))
