"""Which sentences of a passage to quote."""

import math
import re
from itertools import takewhile

from tool_receipts.documents.embedded.prose.kinds import Asked
from tool_receipts.documents.embedded.prose.parts import Part, coverage
from tool_receipts.documents.embedded.prose.weights import Features, log_odds
from tool_receipts.documents.index_format import Passage
from tool_receipts.documents.sentences import is_complete, is_question, leads_in
from tool_receipts.documents.terms import with_pairs, words
from tool_receipts.normalize.text import fold

_LONGEST_QUOTATION = 530
_MOST_ITEMS, _MOST_IN_A_REPLY = 8, 3
_REFERS_BACK = re.compile(
    r"^.{0,6}?[他她它其该这此]|^.{0,40}?\b(?:[Hh]e|[Ss]he|It|They|Th(?:is|ese|ose)|[Hh]is|Her|Their|Its)\b"
)
_ASKING = re.compile(
    r"什么|哪一?[个位种些家座支部项条类里年]?|多少|几|谁|何|怎么?样?|\b(?:what|which|who|whom|where|when)\b"
)
_OPEN = re.compile(r"为什么|为何|原因|如何|怎[么样]|哪些|特[点征色]|影响|\bwhy\b|\bhow (?:do|does|did|is|are|can)\b")
_OPENING, _BESIDE_THE_GAP = 12, 4
_SUBJECT = 0.2
_MOST_SENTENCES = 4
_WORTH_QUOTING = 0.02
"""The chance that the answer is in a further sentence, above which it is quoted too."""


def _local(parts: list[Part], sentences: list[set[str]], passage: Passage) -> list[Part]:
    """Within a passage, a term tells sentences apart only as far as few of them have it.

    What the passage opens with is its subject, which later sentences are about without naming it.
    """
    places, opening = [*sentences, set(passage.about.split())], fold(passage.sentences[0][1][:_OPENING])
    return [
        part._replace(
            weight=part.weight
            * (_SUBJECT if any(len(term) > 1 and term in opening for term in part.surely) else 1)
            / math.sqrt(1 + sum(map(part.is_in, places)))
        )
        for part in parts
    ]


def _announced(texts: list[str], first: int) -> list[int]:
    """The reply to a question of a FAQ, or the list after a colon."""
    following = takewhile(lambda at: not is_question(texts[at]), range(first + 1, len(texts)))
    if is_question(texts[first]):
        return list(following)[:_MOST_IN_A_REPLY]
    return list(following)[:_MOST_ITEMS] if leads_in(texts[first]) else []


def _fitting(texts: list[str], wanted: list[int]) -> list[int]:
    """As many of them, from the first, as a quotation has room for."""
    while sum(len(texts[at]) for at in wanted) > _LONGEST_QUOTATION and len(wanted) > 1:
        wanted = wanted[:-1]
    return wanted


def _beside_the_gap(question: str) -> list[set[str]]:
    """The terms just before the question word and just after it, which the answer stands between."""
    folded = fold(question)
    gap = next(reversed(list(_ASKING.finditer(folded))), None)
    sides = (
        (words(folded[: gap.start()])[-_BESIDE_THE_GAP:], words(folded[gap.end() :])[:_BESIDE_THE_GAP])
        if gap
        else ([], [])
    )
    return [set(with_pairs(side)) for side in sides]


def sentence_features(question: str, parts: list[Part], passage: Passage) -> list[Features]:
    sentences, texts = [set(terms.split()) for terms in passage.terms], [text for _, text in passage.sentences]
    local, gap, asked = _local(parts, sentences, passage), _beside_the_gap(question), Asked(question)
    covered = [coverage(local, terms) for terms in sentences]
    first = covered.index(max(covered))
    last_parts = local[-max(1, len(local) // 3) :]
    return [
        {
            "coverage": covered[at],
            "plain_coverage": coverage(parts, terms),
            "share_of_best": covered[at] / (covered[first] or 1),
            "end_of_question": coverage(last_parts, terms),
            "before_gap": len(gap[0] & terms) / (len(gap[0]) + 1),
            "after_gap": len(gap[1] & terms) / (len(gap[1]) + 1),
            **asked.features(text),
            "opens": at == 0,
        }
        for at, (terms, text) in enumerate(zip(sentences, texts, strict=True))
    ]


def best_sentences(question: str, parts: list[Part], passage: Passage) -> list[int]:
    """The likeliest first."""
    texts, features = [text for _, text in passage.sentences], sentence_features(question, parts, passage)
    odds = [math.exp(log_odds("sentence", each)) for each in features]
    first, *others = sorted(range(len(texts)), key=lambda at: -odds[at])
    asked = max(range(len(texts)), key=lambda at: features[at]["coverage"])
    if announced := _announced(texts, asked):
        return _fitting(texts, [*announced[:1], asked, *announced[1:]])
    if (len({each["coverage"] for each in features}) == 1 or len(texts) == 2) and not any(map(is_complete, texts)):
        # A list that answers by its heading, or a row with its header: no line is the answer more than another.
        return _fitting(texts, list(range(len(texts)))[:_MOST_ITEMS])
    # "He also wrote it" says nothing without the sentence before.
    antecedents = [first - 1] if first and _REFERS_BACK.search(texts[first]) else []
    likely = [at for at in others if odds[at] / sum(odds) > _WORTH_QUOTING]
    # A reason or a method often runs on into the next sentence.
    sequel = [first + 1] if _OPEN.search(fold(question)) and first + 1 < len(texts) else []
    between = [(first + at) // 2 for at in likely if abs(first - at) == 2]
    chosen = [first]
    for at in (*likely[:1], *antecedents, *likely[1:], *sequel, *between):
        has_room = sum(len(texts[each]) for each in (*chosen, at)) <= _LONGEST_QUOTATION
        is_new = texts[at] not in (texts[each] for each in chosen)
        if has_room and is_new and len(chosen) < _MOST_SENTENCES and (at in antecedents or not leads_in(texts[at])):
            chosen.append(at)
    return chosen
