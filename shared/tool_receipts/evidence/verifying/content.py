"""Citations, calculations and staleness."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, cast

from pydantic import ValidationError

from tool_receipts.calculations.engine import calculate
from tool_receipts.calculations.money_units import currency_in
from tool_receipts.calculations.quantity import CalculationError, to_decimal
from tool_receipts.compose.evidence import follow, unescaped
from tool_receipts.errors import describe
from tool_receipts.evidence.verifying.errors import VerificationError
from tool_receipts.schemas.answer import Input
from tool_receipts.schemas.documents import Figure

_EVIDENCE = (
    "/tool_receipts/", "/citations/", "/calculations/", "/request/", "/plan/", "/assumptions/", "/remarks/",
)  # fmt: skip


def evidence_at(response: Mapping[str, Any], pointer: str, *, needed_by: str) -> Any:
    try:
        if pointer.startswith(_EVIDENCE):
            return follow(response, pointer)
    except LookupError:
        pass
    raise VerificationError(f"{needed_by} points at {pointer}, where there is no evidence")


def check_citations(response: Mapping[str, Any]) -> None:
    for position, citation in enumerate(response["citations"], start=1):
        if citation["end"] - citation["start"] != len(citation["quote"]):
            raise VerificationError(f"the offsets of citation {position} do not fit its quote")
        if "figure" in citation:
            _check_figure(citation, position)


def _check_figure(citation: Mapping[str, Any], position: int) -> None:
    try:
        figure = Figure.model_validate(citation["figure"])
    except ValidationError as error:
        raise VerificationError(f"the figure of citation {position} is malformed: {describe(error)}") from None
    if fault := figure.fault_in(citation["quote"]):
        raise VerificationError(f"the figure of citation {position} {fault}")


def _same(recorded: str, found: object) -> bool:
    """Reformatting may have turned 7.0 into 7, or 3e-05 into 0.00003."""
    try:
        return recorded == str(found) or to_decimal(recorded) == to_decimal(found)
    except CalculationError:
        return False


def _same_moment(recorded: str, found: str) -> bool:
    """A zone's offset is taken as recorded, since governments change their rules after an answer was given."""
    try:
        return dt.datetime.fromisoformat(recorded) == dt.datetime.fromisoformat(found)
    except ValueError:
        return False


def _stated_unit(response: Mapping[str, Any], entry: Input) -> str | None:
    """The nearest `unit` around a value in a receipt or a calculation. For a rate, it decides which way to divide."""
    holder, _, field = entry["evidence"].rpartition("/")
    while holder.startswith(("/tool_receipts/", "/calculations/")):
        around = follow(response, holder)
        if isinstance(around, dict) and "unit" in around:
            unit = around["unit"]
            return cast(
                "str | None", unit.get(entry.get("field", unescaped(field))) if isinstance(unit, dict) else unit
            )
        holder = holder.rpartition("/")[0]
    return None


def check_calculations(response: Mapping[str, Any]) -> None:
    for index, recorded in enumerate(response["calculations"]):
        name = f"calculation {index + 1} ({recorded['op']})"
        # A calculation may rest only on those before it.
        earlier = {**response, "calculations": response["calculations"][:index]}
        evidence = []
        for letter, entry in sorted(recorded["inputs"].items()):
            evidence.append(evidence_at(earlier, entry["evidence"], needed_by=f"input {letter} of {name}"))
            if "value" in entry and not _same(entry["value"], evidence[-1]):
                raise VerificationError(f"input {letter} of {name} is not what its evidence gives")
            stated = _stated_unit(earlier, entry) if "unit" in entry else None
            if stated is not None and entry["unit"] not in (stated, currency_in(stated)):
                raise VerificationError(f"input {letter} of {name} is not in the unit of its evidence")
        try:
            replayed = calculate(recorded["op"], recorded["inputs"], evidence)
        except CalculationError as error:
            raise VerificationError(f"{name} cannot be replayed: {error}") from None
        same = _same_moment if recorded["op"] == "in_zone" else _same
        if not same(recorded["result"], replayed["result"]) or recorded.get("unit") != replayed.get("unit"):
            raise VerificationError(f"{name} gives {replayed['result']}, not {recorded['result']}")


def check_staleness(response: Mapping[str, Any]) -> None:
    """By the flag, and not by the notices' words, which may change. The seal covers both."""
    sealed_at = response["seal"]["sealed_at"]
    if not response["stale"] and any(receipt["expires_at"] <= sealed_at for receipt in response["tool_receipts"]):
        raise VerificationError("a receipt had expired when the answer was given, and the answer does not say so")
