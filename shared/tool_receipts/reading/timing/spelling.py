"""Mends slips in the few words that a question about time turns on: "diference", 工做日."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts.reading.question import Reading, covered

SLIPS = Path(__file__).with_name("slips.txt")

_LONG_WORD = re.compile("[a-z]{5,}")


class Mended(NamedTuple):
    text: str
    origins: list[int]
    """For each offset, and for the end, the offset in the text as it was typed."""


def _shortened(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(1, len(word) + 1)}


def _named(question: Reading) -> set[int]:
    return covered([*question.places, *question.dates])


class Speller:
    def __init__(self, words: Iterable[str], known: Iterable[str]) -> None:
        # Two words are one slip apart when dropping at most one letter from each makes them the same.
        self._meant = {form: word for word in words if word.isascii() for form in _shortened(word)}
        self._known = frozenset(known)

    @cached_property
    def _homophones(self) -> dict[str, str]:
        return {slip: word for word, _, slips in read_word_list(SLIPS) for slip in slips}

    @cached_property
    def _openings(self) -> re.Pattern[str]:
        return re.compile(f"[{''.join({slip[0] for slip in self._homophones})}]")

    def mended(self, question: Reading) -> Mended:
        text = question.text if question.folded.isascii() else self._without_homophones(question)
        origins = list(range(len(text) + 1))
        strangers = [word for word in _LONG_WORD.finditer(question.folded) if word[0] not in self._known]
        for word in reversed(strangers):
            forms = self._meant.keys() & _shortened(word[0])
            if forms and not word[0].startswith(meant := self._meant[min(forms)]):
                if word.start() in question.once(_named):  # Easter is no slip for "Eastern".
                    continue
                start, end = word.span()
                text = text[:start] + meant + text[end:]
                origins[start:end] = [start] * len(meant)
        return Mended(text, origins)

    def _without_homophones(self, question: Reading) -> str:
        """A character that is a known word, or part of a place or a date, is taken as it was typed."""
        characters, folded = list(question.text), question.folded
        for opening in self._openings.finditer(folded):
            start = opening.start()
            for typed in (folded[start : start + 3], folded[start : start + 2]):
                for at, meant in enumerate(self._homophones.get(typed, ""), start):
                    if meant != folded[at] and folded[at] not in self._known and at not in question.once(_named):
                        characters[at] = meant
        return "".join(characters)
