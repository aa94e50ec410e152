"""A value together with where it stands in the answer. Wording handles these, so it cannot misquote."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any


class Evidence:
    __slots__ = ("field", "pointer", "unit", "value")

    def __init__(self, value: Any, pointer: str, unit: str | None = None, field: str | None = None) -> None:
        self.value = value
        self.pointer = pointer
        self.unit = unit
        self.field = field

    def __getitem__(self, key: str | int) -> "Evidence":
        if isinstance(key, str):
            return Evidence(self.value[key], self.pointer + _step(key))
        return Evidence(self.value[key], f"{self.pointer}/{key + len(self.value) if key < 0 else key}")

    def __iter__(self) -> Iterator["Evidence"]:
        return (Evidence(value, f"{self.pointer}/{index}") for index, value in enumerate(self.value))

    def get(self, key: str) -> "Evidence | None":
        """None for a field that is absent or null."""
        value = self.value.get(key)
        return None if value is None else Evidence(value, self.pointer + _step(key))

    def measured_in(self, unit: str | None) -> "Evidence":
        return Evidence(self.value, self.pointer, unit, self.field)

    def column(self, field: str, unit: str | None = None) -> "Evidence":
        """One field of each object in a list, as the input of a calculation."""
        return Evidence(self.value, self.pointer, unit, field)


@lru_cache(maxsize=1024)
def _step(key: str) -> str:
    return "/" + key.replace("~", "~0").replace("/", "~1")


def unescaped(step: str) -> str:
    """The key that one step of a JSON Pointer names."""
    return step.replace("~1", "/").replace("~0", "~")


def follow(document: Any, pointer: str) -> Any:
    """Raises LookupError if the JSON Pointer leads nowhere."""
    first, *steps = pointer.split("/")
    if first:
        raise LookupError(pointer)
    for step in steps:
        if isinstance(document, list) and step.isascii() and step.isdigit():
            document = document[int(step)]
        elif isinstance(document, dict):
            document = document[unescaped(step)]
        else:
            raise LookupError(pointer)
    return document
