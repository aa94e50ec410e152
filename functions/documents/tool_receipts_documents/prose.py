"""Answers from prose: the sentences that cover the question best, or nothing if they cover too little of it."""

import math
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tool_receipts.documents.index_format import Passage
from tool_receipts.documents.terms import is_han, is_money, label_terms, pairs, runs
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts.schemas import documents as channel
from tool_receipts_documents.index import Shelf

THRESHOLD = 0.45
"""The share of a question that its evidence must cover."""
P = dict(lone=0.35, sent=0.35, prior=30, bm=0.1, second=0.3, near=0.15, rest=1.0, pw=1.0, bi=0.5)
_PASSAGES_CONSIDERED = 8
_LONGEST_QUOTATION = 500
_MOST_TERMS = 120


@cache
def _stop_words() -> re.Pattern[str]:
    chinese, english = (section.phrases for section in read_word_list(Path(__file__).parent / "data/stop_words.txt"))
    return re.compile(
        "|".join(sorted(chinese, key=len, reverse=True)) + rf"|(?<![a-z])(?:{'|'.join(english)})(?![a-z])"
    )


class _Part(NamedTuple):
    """A word or a Chinese character of the question."""

    term: str
    weight: float
    surely: tuple[str, ...]
    """Terms that show it is there in the same sense: the word itself, or the character beside its neighbour."""


def _parts(folded: str, passages: Shelf) -> list[_Part]:
    def rarity(term: str) -> float:
        return math.log((passages.size + P["prior"]) / (passages.count(term) + 1)) ** P["pw"]

    parts = []
    for run in runs(_stop_words().sub("|", folded)):
        concepts = tuple(filter(is_money, label_terms("".join(run)))) if len(run) <= 4 else ()
        bigrams = pairs(run)
        for at, term in enumerate(run):
            around = tuple(bigrams[max(0, at - 1) : at + 1]) or (term,)
            weight = rarity(term)
            if is_han(term):
                weight = ((1 - P["bi"]) * weight + P["bi"] * min(map(rarity, around))) / 2
            parts.append(_Part(term, weight, around + concepts))
    return parts[:_MOST_TERMS]


def _coverage(parts: list[_Part], terms: set[str]) -> float:
    covered = sum(
        part.weight * (1 if not terms.isdisjoint(part.surely) else P["lone"] if part.term in terms else 0)
        for part in parts
    )
    return covered / sum(part.weight for part in parts)


class _Candidate(NamedTuple):
    coverage: float
    passage: Passage
    sentences: list[set[str]]
    about: set[str]
    relevance: float


def _candidate(parts: list[_Part], passage: Passage, relevance: float) -> _Candidate:
    wanted = {term for part in parts for term in (part.term, *part.surely)}
    sentences = [wanted.intersection(terms.split()) for terms in passage.terms]
    about = wanted.intersection(passage.about.split())
    whole = _coverage(parts, about.union(*sentences))
    closest = max(_coverage(parts, about | terms) for terms in sentences)
    return _Candidate((1 - P["sent"]) * whole + P["sent"] * closest, passage, sentences, about, relevance)


def _best_sentences(parts: list[_Part], candidate: _Candidate) -> list[int]:
    """Within a passage, a term tells sentences apart only as far as few of them have it."""
    sentences = candidate.sentences
    local = [
        part._replace(
            weight=part.weight
            / (1 + sum(not terms.isdisjoint(part.surely) for terms in [*sentences, candidate.about])) ** 0.5
        )
        for part in parts
    ]
    scores = [_coverage(local, terms) for terms in sentences]
    first = scores.index(max(scores))
    room = _LONGEST_QUOTATION - len(candidate.passage.sentences[first][1])

    def worth(at: int) -> float:
        gain = _coverage(local, sentences[first] | sentences[at]) - scores[first]
        return P["rest"] * gain + P["second"] * scores[at] + P["near"] * {1: 1, -1: 0.4}.get(at - first, 0)

    others = [at for at, (_, text) in enumerate(candidate.passage.sentences) if at != first and len(text) <= room]
    second = max(others, key=worth, default=None)
    return [first] if second is None or not worth(second) else sorted((first, second))


def find_quotes(passages: Shelf, question: str, threshold: float = THRESHOLD) -> list[channel.Passage]:
    parts = _parts(fold(question), passages)
    terms = [term for part in parts for term in (part.term, *part.surely)]
    hits = passages.search(terms, terms, _PASSAGES_CONSIDERED) if parts else []
    candidates = [_candidate(parts, Passage(*record), score / hits[0][0]) for score, record in hits]
    best = max(candidates, key=lambda candidate: candidate.coverage + P["bm"] * candidate.relevance, default=None)
    global LAST
    LAST = best.coverage if best else 0
    if best is None or best.coverage < threshold:
        return []
    passage = best.passage
    quoted = [passage.sentences[at] for at in _best_sentences(parts, best)]
    return [channel.Passage(doc=passage.doc, quote=text, start=start, page=passage.page) for start, text in quoted]
