"""Answers from prose: the sentences that cover the question best, or nothing if they cover too little of it."""

import math
import re
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from tool_receipts.documents.index_format import Passage
from tool_receipts.documents.terms import concept_spans, is_han, is_money, pairs, runs
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts.schemas import documents as channel
from tool_receipts_documents.index import Shelf

THRESHOLD = 0.6
"""The confidence that an answer needs: one value for every language and collection."""

_PASSAGES_CONSIDERED, _PASSAGES_KEPT = 8, 3
_LONGEST_QUOTATION = 540
_MOST_TERMS = 120
_UNSEEN_PASSAGES = 10
"""Added to the collection's size, so that in a tiny one the words it has still weigh something."""
_LONE_CHARACTER = 0.25
"""The credit for a Chinese character that is found, but not beside its neighbour."""
_REFERS_BACK = re.compile(
    r"^.{0,6}?[他她它其该这此]|^.{0,40}?\b(?:[Hh]e|[Ss]he|It|They|Th(?:is|ese|ose)|[Hh]is|Her|Their|Its)\b"
)
_NAMING = 0.5
_NEAR_DUPLICATE, _DIVERSITY = 0.6, 0.5

# Beside coverage, which weighs one. Fitted on the open parts of CMRC 2018 and XQuAD.
_RELEVANCE, _LEAD, _OWN_COVERAGE, _NEIGHBOUR = 0.15, 0.37, 0.45, 0.04
_MOST_LEAD, _ENOUGH_TO_LEAD = 0.6, 40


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
    @cache
    def rarity(term: str) -> float:
        return math.log((passages.size + _UNSEEN_PASSAGES) / (passages.count(term) + 1))

    parts: list[_Part] = []
    for run in runs(_stop_words().sub("|", folded)):
        bigrams, synonyms = pairs(run), _line_items(run)
        for at, term in enumerate(run[: _MOST_TERMS - len(parts)]):
            around = tuple(bigrams[max(0, at - 1) : at + 1]) or (term,)
            # A character is about half a word.
            weight = (rarity(term) + min(map(rarity, around))) / 4 if is_han(term) else rarity(term)
            parts.append(_Part(term, weight, around + synonyms.get(at, ())))
    return parts


def _line_items(run: list[str]) -> dict[int, tuple[str]]:
    """By position, the line item that a character helps to name, so that 营收 is covered by 营业收入."""
    return {at: (term,) for term, start, end in concept_spans(run) if is_money(term) for at in range(start, end)}


def _coverage(parts: list[_Part], terms: set[str]) -> float:
    credits = (1 if not terms.isdisjoint(part.surely) else _LONE_CHARACTER * (part.term in terms) for part in parts)
    return sum(part.weight * credit for part, credit in zip(parts, credits, strict=True)) / sum(
        part.weight for part in parts
    )


class _Candidate(NamedTuple):
    coverage: float
    """The mean of the whole passage's and its best sentence's."""
    relevance: float
    """Its BM25 score, as a share of the highest."""
    passage: Passage
    sentences: list[set[str]]
    about: set[str]


def _naming(parts: list[_Part], passage: Passage) -> list[_Part]:
    """The parts that name the document's company. Every passage of it has them, so they show little."""
    owner = set(passage.owner.split())
    return [part for part in parts if not owner.isdisjoint(part.surely)] if owner else []


def _candidate(parts: list[_Part], passage: Passage, relevance: float) -> _Candidate:
    naming = _naming(parts, passage)
    parts = [part._replace(weight=part.weight * _NAMING / len(naming)) if part in naming else part for part in parts]
    wanted = {term for part in parts for term in (part.term, *part.surely)}
    sentences = [wanted.intersection(terms.split()) for terms in passage.terms]
    about = wanted.intersection(f"{passage.about} {passage.owner}".split())
    closest = max(_coverage(parts, about | terms) for terms in sentences)
    return _Candidate((_coverage(parts, about.union(*sentences)) + closest) / 2, relevance, passage, sentences, about)


def _says_something(parts: list[_Part], candidate: _Candidate) -> bool:
    """Sentences may answer by the heading that they stand under. A row or a stray line needs a word of its own."""
    if any(text.endswith(("。", ".")) for _, text in candidate.passage.sentences):
        return True
    naming, own = _naming(parts, candidate.passage), set().union(*candidate.sentences)
    return any(len(term) > 1 and term in own for part in parts if part not in naming for term in part.surely)


def _distinct(candidates: list[_Candidate]) -> list[_Candidate]:
    """Maximal marginal relevance: each next passage is the most relevant less its likeness to those already taken."""
    terms = [set(" ".join(candidate.passage.terms).split()) for candidate in candidates]
    taken, likeness = [0], dict.fromkeys(range(1, len(candidates)), 0.0)
    while len(taken) < _PASSAGES_KEPT:
        last = terms[taken[-1]]
        for at, most in list(likeness.items()):
            shared = len(terms[at] & last)
            likeness[at] = max(most, (shared + 1) / (len(terms[at]) + len(last) - shared + 1))
            if likeness[at] >= _NEAR_DUPLICATE:
                del likeness[at]
        if not likeness:
            break
        taken.append(max(likeness, key=lambda at: candidates[at].relevance - _DIVERSITY * likeness[at]))
    return [candidates[at] for at in taken]


def _best_sentences(parts: list[_Part], candidate: _Candidate) -> list[int]:
    """Within a passage, a term tells sentences apart only as far as few of them have it."""
    sentences, texts = candidate.sentences, [text for _, text in candidate.passage.sentences]
    places = [*sentences, candidate.about]
    local = [
        part._replace(weight=part.weight / math.sqrt(1 + sum(not terms.isdisjoint(part.surely) for terms in places)))
        for part in parts
    ]
    scores = [_coverage(local, terms) for terms in sentences]
    first = scores.index(max(scores))

    def worth(at: int) -> float:
        gain = _coverage(local, sentences[first] | sentences[at]) - scores[first]
        (start, text), (following, _) = sorted(candidate.passage.sentences[each] for each in (at, first))
        is_beside = following - start - len(text) <= text[-1].isascii()
        return gain + _OWN_COVERAGE * scores[at] + _NEIGHBOUR * is_beside * (1 if at > first else 0.8)

    others = sorted(
        (at for at, text in enumerate(texts) if text != texts[first] and worth(at)), key=worth, reverse=True
    )
    chosen = [first]
    # "He also wrote it" says nothing without the sentence before.
    antecedents = [first - 1] if first and _REFERS_BACK.search(texts[first]) else []
    for choices in (antecedents, others):
        room = _LONGEST_QUOTATION - sum(len(texts[at]) for at in chosen)
        chosen += [at for at in choices if at not in chosen and len(texts[at]) <= room][:1]
    return sorted(chosen)


class Quotes(NamedTuple):
    best: list[channel.Passage]
    context: list[channel.Passage]
    coverage: float = 0.0
    terms: frozenset[str] = frozenset()
    """Those of the best quotes and of their headings."""
    is_a_companys: bool = False


def _quotes(passage: Passage, chosen: list[int]) -> list[channel.Passage]:
    sentences = (passage.sentences[at] for at in chosen)
    return [channel.Passage(doc=passage.doc, quote=text, start=start, page=passage.page) for start, text in sentences]


def find_quotes(passages: Shelf, question: str, *, with_context: bool = False) -> Quotes:
    parts = _parts(fold(question), passages)
    terms = [term for part in parts for term in (part.term, *part.surely)]
    hits = passages.search(terms, terms, _PASSAGES_CONSIDERED) if parts else []
    if hits and len(naming := _naming(parts, Passage(*hits[0][1]))) > 1:
        # Or the passages that repeat the company's name would crowd out those on the subject.
        rest = [term for part in parts if part not in naming for term in (part.term, *part.surely)]
        hits = passages.search(rest, terms, _PASSAGES_CONSIDERED) or hits
    candidates = [_candidate(parts, Passage(*record), score / hits[0][0]) for score, record in hits]
    candidates = [candidate for candidate in candidates if _says_something(parts, candidate)]
    if not candidates:
        return Quotes([], [])
    candidates.sort(key=lambda candidate: -candidate.coverage - _RELEVANCE * candidate.relevance)
    best, *others = _distinct(candidates)
    # A passage that stands out from the rest is likelier to be the one, the more so the more there are.
    lead = min(_MOST_LEAD, best.relevance - max((other.relevance for other in others), default=0.0))
    if best.coverage + _LEAD * lead * min(1, 0.5 + passages.size / _ENOUGH_TO_LEAD / 2) < THRESHOLD:
        return Quotes([], [])
    naming = _naming(parts, best.passage)
    chosen = _best_sentences([part for part in parts if part not in naming] or parts, best)
    context = [_quotes(other.passage, _best_sentences(parts, other)) for other in others if with_context]
    found = " ".join([best.passage.about, *(best.passage.terms[at] for at in chosen)])
    return Quotes(
        _quotes(best.passage, chosen),
        list(chain(*context)),
        best.coverage,
        frozenset(found.split()),
        bool(best.passage.owner),
    )
