"""A question as weighted parts, and how much of it a set of terms covers."""

import math
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tool_receipts.documents.terms import Phrases, concept_spans, is_han, is_money, pairs, runs
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts_documents.index import Shelf

_DATA = Path(__file__).parents[1] / "data"
_MOST_TERMS = 120
_UNSEEN_PASSAGES = 10
"""Added to the collection's size, so that in a tiny one the words it has still weigh something."""
_LONE_CHARACTER = 0.25
"""The credit for a Chinese character that is found, but not beside its neighbour."""
_NAME_OR_NUMBER = re.compile(r"(?<=.)(?<![A-Za-z])[A-Z][A-Za-z]*|[A-Z]{2,}|[0-9]+(?:[.,][0-9]+)*")


class Part(NamedTuple):
    """A word or a Chinese character of the question."""

    term: str
    weight: float
    surely: tuple[str, ...]
    """Terms that show it is there in the same sense: the word, the character beside its neighbour, a synonym."""
    is_exact: bool
    """A name or a number, which a passage cannot put in other words."""

    def is_in(self, terms: set[str]) -> bool:
        return not terms.isdisjoint(self.surely)


@cache
def _stop_words() -> re.Pattern[str]:
    chinese, english = (
        "|".join(sorted(section.phrases, key=len, reverse=True)) for section in read_word_list(_DATA / "stop_words.txt")
    )
    return re.compile(rf"{chinese}|(?<![a-z])(?:{english})(?![a-z])")


@cache
def _synonyms() -> tuple[Phrases, dict[str, list[list[str]]]]:
    """Finds each listed phrase, and gives the terms of each other phrase of its groups."""
    others: dict[str, list[list[str]]] = {}
    for section in read_word_list(_DATA / "synonyms.txt"):
        terms = {phrase: [term for run in runs(phrase) for term in pairs(run) or run] for phrase in section.phrases}
        for phrase in terms:
            others.setdefault(f"={phrase}", []).extend(terms[other] for other in terms if other != phrase)
    return Phrases((tag[1:], tag) for tag in others), others


def _other_words(run: list[str], passages: Shelf) -> Iterator[tuple[str, int, int]]:
    """Terms that may stand for a stretch of a run, so that 营收 is covered by 营业收入, and "win" by "won"."""
    yield from (span for span in concept_spans(run) if is_money(span[0]))
    phrases, others = _synonyms()
    for tag, start, end in phrases.spans(run):
        # A phrase is known by its rarest term.
        yield from ((min(terms, key=passages.count), start, end) for terms in others.get(tag, ()))


def full_weight(passages: Shelf) -> float:
    """That of a word which no passage has."""
    return math.log(passages.size + _UNSEEN_PASSAGES)


def parts_of(question: str, passages: Shelf) -> list[Part]:
    @cache
    def rarity(term: str) -> float:
        return full_weight(passages) - math.log(passages.count(term) + 1)

    exact = {run[0] for run in runs(fold(" ".join(_NAME_OR_NUMBER.findall(question))))}
    parts: list[Part] = []
    for whole in runs(_stop_words().sub("|", fold(question))):
        run = whole[: _MOST_TERMS - len(parts)]
        bigrams, others = pairs(run), list(_other_words(run, passages))
        for at, term in enumerate(run):
            around = tuple(bigrams[max(0, at - 1) : at + 1]) or (term,)
            # A character is about half a word.
            weight = (rarity(term) + min(map(rarity, around))) / 4 if is_han(term) else rarity(term)
            synonyms = tuple(other for other, start, end in others if start <= at < end)
            parts.append(Part(term, weight, around + synonyms, term in exact))
    return parts


def terms_of(parts: list[Part]) -> list[str]:
    return [term for part in parts for term in (part.term, *part.surely)]


def weight_of(parts: list[Part]) -> float:
    return sum(part.weight for part in parts)


def coverage(parts: list[Part], terms: set[str]) -> float:
    found = sum(part.weight * (1 if part.is_in(terms) else _LONE_CHARACTER * (part.term in terms)) for part in parts)
    return found / weight_of(parts)
