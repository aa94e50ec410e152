"""The passages that might answer a question, each with the signs that it does."""

import math
from itertools import pairwise, takewhile
from typing import NamedTuple

from tool_receipts.documents.embedded.index import Shelf
from tool_receipts.documents.embedded.prose.kinds import Asked
from tool_receipts.documents.embedded.prose.opposites import without_opposites
from tool_receipts.documents.embedded.prose.parts import Part, coverage, full_weight, terms_of, weight_of
from tool_receipts.documents.embedded.prose.weights import Features
from tool_receipts.documents.index_format import Passage, passage_from
from tool_receipts.documents.sentences import is_complete, is_question
from tool_receipts.documents.terms import is_han

_PASSAGES_CONSIDERED, _PASSAGES_SCORED = 8, 3
_NAMING = 0.5
_SHORTEST_LIST, _LONGEST_CAPTION = 3, 60
_MOST_LEAD, _ENOUGH_TO_LEAD = 0.6, 40
_ROOT = 5
"""Words that start with as many letters alike are mostly of one family, as "translator" and "translation" are."""
_SHORT_QUESTION, _SUBJECTS_SHARE = 3, 0.4
_USUAL_TERMS = 80


class Candidate(NamedTuple):
    passage: Passage
    parts: list[Part]
    """The question's, with the company's name weighing little."""
    sentences: list[set[str]]
    """Those of the question's terms that each has, itself or in the headings above it."""
    relevance: float
    """Its BM25 score, as a share of the highest."""
    found: set[str]
    """Those that any has."""
    closest: int
    """The sentence that covers most."""
    coverage: float
    """The mean of the whole passage's and that sentence's."""


def _naming(parts: list[Part], passage: Passage) -> list[Part]:
    """The parts that name the document's company. Every passage of it has them, so they show little."""
    owner = set(passage.owner.split())
    return [part for part in parts if part.is_in(owner)]


def without_naming(parts: list[Part], passage: Passage) -> list[Part]:
    naming = _naming(parts, passage)
    return [part for part in parts if part not in naming]


def _candidate(parts: list[Part], passage: Passage, relevance: float) -> Candidate:
    naming = _naming(parts, passage)
    parts = [part._replace(weight=part.weight * _NAMING / len(naming)) if part in naming else part for part in parts]
    wanted = set(terms_of(parts))
    about = wanted.intersection(f"{passage.about} {passage.owner}".split())
    sentences = [about | wanted.intersection(terms.split()) for terms in passage.terms]
    found, covered = set().union(*sentences), [coverage(parts, terms) for terms in sentences]
    mean = (coverage(parts, found) + max(covered)) / 2
    return Candidate(passage, parts, sentences, relevance, found, covered.index(max(covered)), mean)


def _says_something(parts: list[Part], passage: Passage) -> bool:
    """Sentences and lists may answer by their heading. A row or a stray line needs a word of its own.

    A question with no reply, or a caption whose table is indexed apart, answers nothing.
    """
    texts = [text for _, text in passage.sentences]
    if all(is_question(text) or (text.endswith((":", "：")) and len(text) < _LONGEST_CAPTION) for text in texts):
        return False
    if len(texts) >= _SHORTEST_LIST or any(is_complete(text) or text.startswith(("- ", "* ", "•")) for text in texts):
        return True
    # A slide may have nothing but a title and a date.
    if passage.setting.slide and coverage(parts, set(passage.about.split())) == 1:
        return True
    words = {term for term in " ".join(passage.terms).split() if len(term) > 1}
    return any(part.is_in(words) for part in without_naming(parts, passage))


def candidates_for(question: str, parts: list[Part], passages: Shelf) -> list[Candidate]:
    terms = terms_of(parts)
    hits = passages.search(terms, terms, _PASSAGES_CONSIDERED) if parts else []
    if hits and len(rest := without_naming(parts, passage_from(hits[0][1]))) < len(parts) - 1:
        # Or the passages that repeat the company's name would crowd out those on the subject.
        hits = passages.search(terms_of(rest), terms, _PASSAGES_CONSIDERED) or hits
    found = ((without_opposites(question, passage_from(record)), score / hits[0][0]) for score, record in hits)
    candidates = [_candidate(parts, passage, share) for passage, share in found if _says_something(parts, passage)]
    return sorted(candidates, key=lambda each: -each.coverage - each.relevance / 2)


def lacks_the_subject(candidate: Candidate) -> bool:
    """A short question opens with what it is about. The rest of "relocation budget" fits any budget."""
    parts, found = without_naming(candidate.parts, candidate.passage), candidate.found
    opening = list(takewhile(lambda part: not part.is_in(found), parts))
    words = sum(0.5 if is_han(part.term) else 1 for part in parts)
    return words <= _SHORT_QUESTION and weight_of(opening) > _SUBJECTS_SHARE * weight_of(parts)


def _of_its_own(asked: Asked, candidate: Candidate, full: float) -> Features:
    """What the passage has of the question and what it lacks. Amounts are in words of full weight."""
    passage, parts, sentences = candidate.passage, candidate.parts, candidate.sentences
    found, text = candidate.found, passage.sentences[candidate.closest][1]
    whole, closest = coverage(parts, found), coverage(parts, sentences[candidate.closest])
    own = set(" ".join(passage.terms).split())
    roots = {term[:_ROOT] for term in own if len(term) >= _ROOT}
    is_chinese = any(is_han(part.term) for part in parts)
    lacking, words = [part for part in parts if not part.is_in(found)], weight_of(parts) / full
    return {
        "sentence": closest,
        "two_sentences": max((coverage(parts, one | other) for one, other in pairwise(sentences)), default=closest),
        "headings": coverage(parts, set(passage.about.split())),
        "found": math.log1p(whole * words),
        "found_in_sentence": math.log1p(closest * words),
        "lacking": math.log1p(max(0.0, 1 - whole) * words),
        "lacking_names": weight_of([part for part in lacking if part.is_exact]) / full,
        "same_root": weight_of([part for part in lacking if part.term[:_ROOT] in roots]) / full,
        **asked.features(text),
        "chinese": is_chinese,
        "length": math.log(max(1, len(own) / _USUAL_TERMS / (3 if is_chinese else 1))),
    }


def features_of(question: str, candidates: list[Candidate], passages: Shelf) -> list[Features]:
    """Of the first few. One that stands out from the rest is likelier to answer, the more so the more there are."""
    full, crowd = full_weight(passages), min(1.0, passages.size / _ENOUGH_TO_LEAD)
    covered, found = [each.coverage for each in candidates], [each.found for each in candidates]
    asked, features = Asked(question), []
    for at, own in enumerate(candidates[:_PASSAGES_SCORED]):
        # One that has all the same terms is another edition or another case, and casts no doubt on the subject.
        others = [
            other
            for other in range(len(candidates))
            if other != at and (found[other] != found[at] or covered[at] < 0.9)
        ]
        alone = [
            part
            for part in own.parts
            if part.is_in(found[at]) and not any(part.is_in(found[other]) for other in others)
        ]
        lead = own.relevance - max((candidates[other].relevance for other in others), default=0.0)
        features.append(
            _of_its_own(asked, own, full)
            | {
                "lead": crowd * min(_MOST_LEAD, lead),
                "found_here_alone": crowd * math.log1p(weight_of(alone) / full),
                "crowd": crowd,
            }
        )
    return features
