"""The words that a tool knows, from its definition and their synonyms. They are gathered when routing is learnt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tool_receipts.declared.binding.moods import moods_in
from tool_receipts.declared.binding.names import Names
from tool_receipts.declared.routing.features import is_chinese, rare, stem, stems
from tool_receipts.reading.lexicon import slips
from tool_receipts.reading.question import Extent, Reading, Span

if TYPE_CHECKING:
    from tool_receipts.declared.routing.synonyms import Group

_MOST = 0.75
_LONG = 5
_DERIVED = re.compile(r"(?<=....)(?:ment|ation|ion|al|ic|l)$|(?<=([bdglmnprt]))\1$")


@lru_cache(maxsize=8192)
def root(word: str) -> str:
    """The same for "ship", "shipped" and "shipment"."""
    return _DERIVED.sub("", stem(word))


def _singular(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


class Vocabulary:
    def __init__(self, text: str, saved: Mapping[str, Any]) -> None:
        self.text = text
        """Its examples and its description, folded."""
        self._words = frozenset(saved["words"])
        """The roots of its own words, and of its English synonyms."""
        self.moods: Sequence[str] = saved["moods"]
        self._saved = saved

    @cached_property
    def synonyms(self) -> Names:
        return Names(dict.fromkeys(self._saved["synonyms"], ""), _singular)

    @cached_property
    def foreign(self) -> Names:
        """Other subjects, whose characters it knows one by one: 会议 to a tool of 会议室."""
        return Names(dict.fromkeys(self._saved["foreign"], ""))

    @cached_property
    def contrary(self) -> Names:
        """Another quantity of its own subject: the total, where the examples ask what is left."""
        return Names(dict.fromkeys(self._saved["contrary"], ""))

    @cached_property
    def fact(self) -> Names | None:
        """The words for what every example asks, where those are known: the "limit" of "hotel limit"."""
        return Names(dict.fromkeys(self._saved["fact"], "")) if self._saved["fact"] else None

    @cached_property
    def _subjects(self) -> dict[str, list[Names]]:
        return {
            lang: [Names(dict.fromkeys(phrases, ""), stem) for phrases in subjects]
            for lang, subjects in self._saved["subjects"].items()
        }

    def knows(self, word: str) -> bool:
        """In any form, and though a long one has a letter missing, doubled or swapped."""
        if (said := root(word)) in self._words:
            return True
        if len(said) < _LONG or not rare([stem(word)]):
            return False
        return any(said in slips(own) for own in self._words if own[0] == said[0] and len(own) >= _LONG)

    def subjects_in(self, reading: Reading) -> list[list[Extent]]:
        """For each thing that most of the examples name, where the question names it."""
        subjects = self._subjects.get(_lang(reading.folded), ())
        return [[Extent(*it[:2]) for it in names.found(reading.folded)] for names in subjects]

    def synonyms_in(self, reading: Reading) -> list[Extent]:
        """They may overlap, as 有空 and 空闲 do."""
        return [Extent(start, end) for start, end, _ in self.synonyms.found(reading.folded, overlapping=True)]

    def has(self, reading: Reading, span: Span) -> bool:
        """Whether an example has it too. One character needs its neighbour: 够不够 excuses no other 不."""
        said = reading.folded[span.start : span.end]
        return _is_in(said if said.isascii() or len(said) > 1 else reading.folded[span.start : span.end + 1], self.text)


def _is_in(phrase: str, text: str) -> bool:
    return phrase in text and (not phrase.isascii() or bool(re.search(rf"\b{re.escape(phrase)}\b", text, re.ASCII)))


def _lang(text: str) -> str:
    return "zh" if is_chinese(text) else "en"


def gathered(own: str, examples: Sequence[str], groups: Sequence["Group"]) -> dict[str, Any]:
    """What `Vocabulary` is made from. `own` is all of the tool's text, which calls up the `groups` of synonyms."""
    from tool_receipts.declared.routing.synonyms import all_groups

    synonyms = {phrase for group in groups for phrase in group.phrases}
    words = {*re.findall(r"[a-z]+|\w", own), *(it for it in synonyms if it.isascii() and it.isalpha())}
    usual = [group for group in all_groups() if _most_have(group.any_phrase, examples, group in groups)]
    contrary = {phrase for group in usual for phrase in group.contrary if not _is_in(phrase, own)}
    subjects = [group for group in usual if group.is_a_subject]
    roots = set(map(root, words))
    others = {name for group in all_groups() if group.is_a_subject for name in group.names} - synonyms
    return {
        "synonyms": sorted(synonyms - contrary),
        "words": sorted(roots),
        "moods": sorted({mood for example in examples for mood, _, _ in moods_in(example)}),
        "foreign": sorted(
            name for name in others if not name.isascii() and roots & {*name} and not _stands_alone(name, own, synonyms)
        ),
        "contrary": sorted(contrary),
        "fact": sorted({phrase for group in usual if group.names_the_fact for phrase in group.phrases}),
        "subjects": {
            lang: [*(group.phrases for group in subjects), *_shared_words(lang, examples, synonyms)]
            for lang in sorted(set(map(_lang, examples)))
        },
    }


def _most_have(phrases: re.Pattern[str], examples: Sequence[str], is_called_up: bool) -> bool:
    return is_called_up and sum(bool(phrases.search(it)) for it in examples) >= _MOST * len(examples)


def _stands_alone(phrase: str, own: str, synonyms: set[str]) -> bool:
    """Whether the tool has it other than inside a longer phrase."""
    for longer in (it for it in synonyms if phrase in it):
        own = own.replace(longer, " ")
    return phrase in own


def _shared_words(lang: str, examples: Sequence[str], synonyms: set[str]) -> Iterator[list[str]]:
    """The rare words, or pairs of characters, that most of a language's examples have and that have no synonyms."""
    texts = [stems(it) for it in examples if _lang(it) == lang]
    words = [set(it) if lang == "en" else set(map(" ".join, pairwise(it))) for it in texts]
    counts = Counter(word for each in words for word in rare(each) if word.replace(" ", "").isalpha())
    listed = " ".join(word for phrase in synonyms for word in (*stems(phrase), "|"))
    for word, count in sorted(counts.items()):
        if count >= max(2, _MOST * len(texts)) and f" {word} " not in f" {listed}":
            yield [word]
