"""From a source's data to a receipt's value."""

import datetime as dt
import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import Any

import jmespath
import orjson
from jmespath.parser import ParsedResult
from pydantic import BaseModel

from tool_receipts.compose.evidence import Evidence
from tool_receipts.declared.placeholders import IN_SAY, field_at, with_params, with_texts
from tool_receipts.declared.schema import Definition
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.language import Words
from tool_receipts.messages import Messages
from tool_receipts.runtime.clock import stamp
from tool_receipts.tools.sources import Credit, NotCoveredError, Projection, Provider, ProviderError, Snapshot

MESSAGES = Messages(__file__)
LARGEST_VALUE_BYTES = 24_000
"""Eight of them fit in one answer."""
_EXACT_INTEGERS = 2**53
_SECONDS_FROM, _MILLISECONDS_FROM = 10**8, 10**11
"""A smaller number than the first is a year, a compact date or a spreadsheet's day, and no moment before 1974."""
_COMPACT = re.compile(r"((?:19|20)\d{6})(?:(\d\d)(\d\d)(\d\d))?")
_PLAIN_NAMES = re.compile(r"\w[\w ]*(?:\.\w[\w ]*)*")


@lru_cache(maxsize=1024)
def compiled(path: str) -> ParsedResult:
    """JMESPath, in which a name such as 库存 or Unit price needs no quotes. Raises ValueError."""
    return jmespath.compile(".".join(f'"{name}"' for name in path.split(".")) if _PLAIN_NAMES.fullmatch(path) else path)


def fields_in(path: str) -> set[str]:
    """The names that a path looks up. Text that is not JMESPath is one name."""

    def under(node: Any) -> Iterator[str]:
        if isinstance(node, dict):
            yield from [node["value"]] if node["type"] == "field" else chain(*map(under, node["children"]))

    try:
        return set(under(compiled(path).parsed))
    except ValueError:
        return {path}


def json_number(exact: Decimal) -> int | float | str:
    """Text where a JSON number would lose digits, as with a long id."""
    if abs(exact) >= _EXACT_INTEGERS:
        return str(exact)
    return int(exact) if exact == int(exact) else float(exact)


def parsed(body: bytes) -> Any:
    def number(digits: str) -> int | float | str:
        return json_number(Decimal(digits))

    try:
        return json.loads(body, parse_int=number, parse_float=number, parse_constant=lambda _: None)
    except (ValueError, ArithmeticError, RecursionError):
        raise ProviderError("the data is not JSON") from None


def said_fields(definition: Definition) -> list[str]:
    """The fields of the value that `say` names."""
    paths = [found["name"] for text in definition.say.values() for found in IN_SAY.finditer(text)]
    return [path for path in paths if path.partition(".")[0] not in definition.params]


class DeclaredSource(Provider[BaseModel]):
    may_pass_on = False
    """The whole reply may hold what `value` leaves out."""

    def __init__(self, tool: DeclaredTool) -> None:
        self.tool, self.definition = tool, tool.definition
        self.key, self.credit = tool.name, Credit(tool.definition.source.name, tool.definition.source.name_zh)

    def owner(self, params: BaseModel) -> str:
        return next((getattr(params, name) or "" for name, it in self.definition.params.items() if it.origin), "")

    def projected(self, data: Any, snapshot: Snapshot, params: Mapping[str, Any]) -> Projection:
        """`data` is None when the source has no such record."""
        if data is None:
            raise NotCoveredError(self._not_found(params), "not_found")
        definition, paths = self.definition, self.definition.value
        if isinstance(paths, dict):
            value = {name: _found(path, data) for name, path in paths.items()}
        else:
            value = _found(paths, data) if paths else data
        for path in said_fields(definition):
            field = field_at(Evidence(value, ""), path)
            _present(path, field and field.value)
        _check_fit(value)
        as_of = _moment(_found(definition.as_of, data)) if definition.as_of else stamp(snapshot.fetched_at)
        return Projection(value, with_texts(definition.unit, lambda unit: with_params(unit, params)), as_of)

    def _not_found(self, params: Mapping[str, Any]) -> Words:
        source = Words(self.credit.name_zh or self.credit.name, self.credit.name)
        asked = ", ".join(f"{name} {value}" for name, value in params.items())
        return (MESSAGES.not_found if params else MESSAGES.nothing).filled(source=source, params=asked)


def _found(path: str, data: Any) -> Any:
    """A heading such as Price (USD) is taken as it stands."""
    if isinstance(data, dict) and path in data:
        return _present(path, data[path])
    try:
        return _present(path, compiled(path).search(data))
    except (ValueError, TypeError):
        raise ProviderError(f"{path} does not apply to the data") from None


def _present(path: str, value: Any) -> Any:
    if value is None or (isinstance(value, str) and not value.strip()):
        raise ProviderError(f"the data has no {path}")
    return value


def _check_fit(value: Any) -> None:
    if value in ({}, ""):
        raise ProviderError("the data is empty")
    try:
        size = len(orjson.dumps(value))
    except TypeError:
        raise ProviderError("the data is nested too deeply, or is not valid Unicode") from None
    if size > LARGEST_VALUE_BYTES:
        raise ProviderError(f"the value is over {LARGEST_VALUE_BYTES:,} bytes; narrow it with `value`")


def _moment(given: Any) -> str:
    """From ISO 8601, 20270131 or 20270131093000, or seconds or milliseconds since 1970."""
    if compact := _COMPACT.fullmatch(str(given)):
        given = compact.expand(r"\1T\2:\3:\4") if compact[2] else compact[1]
    try:
        if type(given) in (int, float) and given >= _SECONDS_FROM:
            return stamp(dt.datetime.fromtimestamp(given / 1000 if given > _MILLISECONDS_FROM else given, dt.UTC))
        moment = dt.datetime.fromisoformat(given)
    except (ValueError, TypeError, OverflowError, OSError):
        raise ProviderError("as_of is no ISO 8601 date or time") from None
    return moment.isoformat(timespec="seconds") if ":" in given else moment.date().isoformat()
