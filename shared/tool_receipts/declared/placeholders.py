"""`{param}`, `{param.part}` and `${SECRET}` in a definition's texts. Each text is filled in one pass, so what is put in
is never read as a placeholder."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tool_receipts.compose.evidence import Evidence
from tool_receipts.declared.schema import Definition

PLACEHOLDER = re.compile(r"\$\{(?P<secret>\w+)\}|\{(?P<name>\w[\w.]*)\}")
IN_SAY = re.compile(r"\{(?P<name>\w[^{}:]*)(?::(?P<grouped>,)?(?:\.(?P<places>\d)f)?)?\}")
"""A `say` has no secrets, so its $ is a dollar sign."""
PARTS = {"period": ("start", "end"), "money": ("amount", "currency")}


def part_of(value: Any, part: str) -> Any:
    """A period is "2027-01-01/2027-01-31", and money "100.50 USD"."""
    return re.split("[/ ]", value)[part in ("end", "currency")] if part else value


def param_at(params: Mapping[str, Any], path: str) -> Any:
    """None for an optional param that was not given."""
    name, _, part = path.partition(".")
    return part_of(params[name], part) if name in params else None


def with_params(text: str, params: Mapping[str, Any]) -> str:
    return PLACEHOLDER.sub(lambda found: str(param_at(params, found["name"]) or ""), text)


def texts_in(body: Any) -> Iterator[str]:
    if isinstance(body, str):
        yield body
    elif isinstance(body, dict | list):
        for inner in body.values() if isinstance(body, dict) else body:
            yield from texts_in(inner)


def with_texts(body: Any, change: Callable[[str], Any]) -> Any:
    if isinstance(body, dict):
        return {key: with_texts(inner, change) for key, inner in body.items()}
    if isinstance(body, list):
        return [with_texts(inner, change) for inner in body]
    return change(body) if isinstance(body, str) else body


def named_in(body: Any, group: str = "name") -> list[str]:
    return [found[group] for text in texts_in(body) for found in PLACEHOLDER.finditer(text) if found[group]]


def secrets_of(definition: Definition) -> list[str]:
    source = definition.source
    return sorted({*definition.secrets, *named_in([source.url, source.headers, source.body], "secret")})


def field_at(value: Evidence, path: str) -> Evidence | None:
    """What a `say` names: a field, a field's field, or `value` for a value that has none."""
    if not isinstance(value.value, dict):
        return value if path == "value" else None
    if path in value.value:
        return value.get(path)
    first, _, rest = path.partition(".")
    inner = value.get(first)
    return inner and field_at(inner, rest)


def matches_whole(pattern: str, text: str) -> bool:
    """Python's idea of a digit includes ٣, which no source's does."""
    return text.isprintable() and bool(re.fullmatch(pattern, text)) and not re.search(r"(?![0-9])\d", text)
