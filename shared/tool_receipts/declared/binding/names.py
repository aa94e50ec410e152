"""Finds listed names in a text: the deployment's aliases, and a param's choices."""

import re
from collections.abc import Callable, Iterator, Mapping

from tool_receipts.normalize.text import fold

_TOKEN = re.compile(r"[a-z]+|[0-9]+|[^\s.'_\-]")
_JOINED_AFTER = re.compile(r"[a-z0-9][-_]?[a-z0-9]|\d[.,]\d")
_JOINED_BEFORE = re.compile(f"(?:{_JOINED_AFTER.pattern})$")


def continues(folded: str, start: int, end: int) -> bool:
    """Whether a stretch is only part of a longer code or number: the AB-1234 of AB-1234-X, the 2 of 2.5."""
    before, after = folded[max(0, start - 2) : start + 1], folded[end - 1 : end + 2]
    return bool(_JOINED_BEFORE.search(before) or _JOINED_AFTER.match(after))


class Names:
    """Whatever their case, width, script, spacing or hyphens. The time taken does not grow with their number."""

    def __init__(self, meanings: Mapping[str, str], spelling: Callable[[str], str] | None = None) -> None:
        """With `spelling`, words that it spells alike are the same."""
        self._spelling = spelling
        self._meanings: dict[tuple[str, ...], list[str]] = {}
        self._lengths: dict[str, set[int]] = {}
        for name, meaning in meanings.items():
            if tokens := tuple(self._tokens(fold(name))):
                known = self._meanings.setdefault(tokens, [])
                known += [meaning] * (meaning not in known)
                self._lengths.setdefault(tokens[0], set()).add(len(tokens))

    def _tokens(self, folded: str) -> list[str]:
        tokens = _TOKEN.findall(folded)
        return list(map(self._spelling, tokens)) if self._spelling else tokens

    def meanings(self, name: str) -> list[str]:
        return self._meanings.get(tuple(self._tokens(fold(name))), [])

    def found(self, folded: str, *, overlapping: bool = False) -> Iterator[tuple[int, int, list[str]]]:
        """The longest at each point, from left to right."""
        tokens = self._tokens(folded)
        if self._lengths.keys().isdisjoint(tokens):
            return
        spans, taken = [match.span() for match in _TOKEN.finditer(folded)], 0
        for first, token in enumerate(tokens):
            for length in sorted(self._lengths.get(token, ()), reverse=True):
                if taken <= first <= len(tokens) - length:
                    start, end = spans[first][0], spans[first + length - 1][1]
                    meanings = self._meanings.get(tuple(tokens[first : first + length]))
                    if meanings and not continues(folded, start, end):
                        taken = first + (1 if overlapping else length)
                        yield start, end, meanings


class Aliases:
    def __init__(self, aliases: Mapping[str, str]) -> None:
        # A name that is already written out stays, though it holds its own alias: 北京 = 北京分公司.
        self._names = Names({meaning: meaning for meaning in aliases.values()} | dict(aliases)) if aliases else None

    def applied(self, text: str) -> str:
        for start, end, meanings in reversed([*self._names.found(fold(text))]) if self._names else ():
            text = text[:start] + meanings[-1] + text[end:]
        return text
