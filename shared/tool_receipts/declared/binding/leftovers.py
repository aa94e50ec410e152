"""What no param took, and the tool has no word for.

"Is AB-1234 on hand?" has words that no example has, but they are known to say "in stock". In "how many damaged AB-1234
are in stock?" one is not, and it may change what is asked.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from tool_receipts.declared.binding.moods import moods_in
from tool_receipts.declared.binding.vocabulary import Vocabulary
from tool_receipts.declared.routing.features import stem
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Extent, Reading, Span, covered
from tool_receipts.understanding.accounting.words import HARMLESS, harmless_words, only_asks

_CODE = lazy_pattern(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_DIGIT = lazy_pattern(r"\d")
_MYSELF = re.compile(r"\b(?:i|me|my|mine|im)\b|[我俺咱]|本人|自己", re.ASCII)
_FOR_ME = lazy_pattern(r"\b(?:tell|show|give|let|for) me\b|[帮给替诉]我(?!的)")
_GRAMMAR = frozenset(
    {"ask", "how_much", "what_day", "now", "when", "lately", "future", "past", "follow", "and", "also", "but", "each"}
)
_LABEL = lazy_pattern(
    r"(?:\b(?:my|our|the|this|that) (?:(?!(?:of|for|on|in|to|with|from|about|and|or|is|was)\b)[a-z'-]+ ){1,3}"
    r"|[\u3400-\u9fff]{1,6}(?:的|[这那][个台张])[\u3400-\u9fff]{0,6} ?)$"
)
# Idle anywhere else, but at the end of such a question they are what it asks.
_STRANDED = lazy_pattern(
    r"(?:\b(?:what|where)\b[^,;?]+ (?=about|from)|\bwhere\b[^,;?]+ (?=going|headed)|\bhow long\b[^,;?]+ (?=take)"
    r"|^(?:is|are|was) [^,;?]+ (?=urgent|mine|good))(\w+)\W*$"
)
_A_SUM_OF_MONEY = lazy_pattern(r"how much(?= (?:is|was|are|were|does|did|will)\b)")
_ORDER = lazy_pattern(
    r" *(?:(?:please|pls|can you|could you) )*(?P<verb>[a-z]+) (?:(?:the|my|our|this) )?(?:[a-z]+ )?"
    r"(?<!\bon )(?<!\bof )(?<!\bfor )@(?: (?:now|today(?:'?s)?|please|asap))*\W*"
    r"|(?P<opening>(?:请|帮我|帮忙|麻烦|尽快|赶紧|马上)+(?=\w{2,6} ?@\W*$)|(?:请|帮我|麻烦)*把)\w* ?@ ?[^的]*"
)
"""A clause, with @ for its code."""
_ONLY_LOOKS = lazy_pattern("[查看问找搜踪核告报给列示]|确认|发我")
_WHO_DID = lazy_pattern(r"\bwho (?:has |had )?(?P<en>[a-z]+ed)\b|谁(?P<zh>\w{1,3}?)[的了]")
_A_NAME_IN_CAPITALS = lazy_pattern(r"(?<=[a-z] )US\b(?! ?(?:\$|[Dd]ollar))")
_PRESENT = lazy_pattern(r"(?:right )?now|today|currently|at (?:the moment|present)|现在|目前|当前|今[天日]|此刻")


class Leftover(NamedTuple):
    start: int
    end: int
    kind: Literal["shift", "person", "date", "name", "word", "asks", "past", "future"]
    """A name is a place, a code, a number or a currency. A word is any other that is unknown.
    One that asks, such as "who" or "cancel", wants another kind of thing than the tool gives.
    So does a tense, unless a param says when."""


@cache
def _words() -> Lexicon:
    return Lexicon([Path(__file__).with_name("words.txt")])


def _tagged(reading: Reading, tag: str) -> Sequence[Extent]:
    return reading.once(_by_tag).get(tag, ())


def _by_tag(reading: Reading) -> dict[str, list[Extent]]:
    found: dict[str, list[Extent]] = {}
    for first, end, senses in _words().split(reading.tokens):
        for tag, _ in senses or ():
            found.setdefault(tag, []).append(Extent(reading.edges[2 * first], reading.edges[2 * end - 1]))
    return found


def actions(reading: Reading) -> Sequence[Extent]:
    """Words that ask for something to be done, where a tool only looks up."""
    return _tagged(reading, "action")


def asking_for_rules(reading: Reading) -> Sequence[Extent]:
    """Words that ask how a thing is done, or whether it may be. "How much can I spend?" asks neither."""
    found = () if reading.has("how_much") else _tagged(reading, "rule")
    # With no verb after it, 如何 asks how things stand.
    return [it for it in found if reading.folded[it.start].isascii() or reading.word_after(it.end).isalpha()]


def synonyms(reading: Reading, vocabulary: Vocabulary) -> list[Extent]:
    return reading.once(vocabulary.synonyms_in)


def idle_offsets(reading: Reading) -> set[int]:
    """Of the words that may stand in any question."""
    pieces, edges = harmless_words(reading.lexicon, ()).split(reading.tokens), reading.edges
    idle = [(first, end) for first, end, senses in pieces if senses and senses[0][0] == HARMLESS]
    return covered(Extent(edges[2 * first], edges[2 * end - 1]) for first, end in idle)


def own_words(reading: Reading, vocabulary: Vocabulary) -> set[int]:
    """The offsets of those that the tool knows, and that would not be idle anyway."""
    edges = reading.edges
    known = (Extent(*edges[2 * at : 2 * at + 2]) for at, word in enumerate(reading.tokens) if vocabulary.knows(word))
    return covered(synonyms(reading, vocabulary)) | (covered(known) - reading.once(idle_offsets))


def speaks_of_self(reading: Reading) -> bool:
    return bool(_MYSELF.search(reading.folded))


def is_about_self(reading: Reading) -> bool:
    """The "me" of "tell me" is not whom the question is about."""
    return bool(_MYSELF.search(_FOR_ME.sub("", reading.folded)))


def is_personal(reading: Reading) -> bool:
    return speaks_of_self(reading) or any(_tagged(reading, "personal"))


def leftovers(
    reading: Reading, region: Sequence[Span], bound: set[int], vocabulary: Vocabulary, codes: Sequence[Span] = ()
) -> list[Leftover]:
    """In the region that asks, apart from the offsets that are `bound` and the labels of the `codes`."""
    free = covered(region) - bound - covered([*synonyms(reading, vocabulary), *_question_tags(reading)])
    found = [
        it for it in _particulars(reading, bound) if _is_free(it, free, reading) and not vocabulary.has(reading, it)
    ]
    found += (it for it in _unshown_moods(reading, vocabulary) if _is_free(it, free, reading))
    found += _other_subjects(reading, vocabulary, covered(region) - bound)
    found += _commands(reading, vocabulary, codes)
    found += _other_doers(reading, vocabulary, covered(region))
    free -= covered([*found, *_tagged(reading, "neutral"), *(date for date in reading.dates if not date.weak)])
    free -= covered(filter(None, (_label_before(reading, code, vocabulary) for code in codes)))
    return sorted([*found, *_unknown_runs(reading, free, vocabulary)])


def _is_free(words: Leftover, free: set[int], reading: Reading) -> bool:
    """休 may be a synonym, and that does not excuse 休了几天."""
    end = words.end if words.kind == "asks" else words.start + 1
    return any(at in free and reading.folded[at].isalnum() for at in range(words.start, end)) or words.start in free


def _unshown_moods(reading: Reading, vocabulary: Vocabulary) -> Iterator[Leftover]:
    """A story before the question may be told in any."""
    for mood, start, end in moods_in(reading.folded):
        words = Extent(start, end)
        is_asked = not (reading.pauses and reading.asking) or reading.clause(words) in reading.asking
        if is_asked and mood not in vocabulary.moods:
            yield Leftover(start, end, "past" if mood == "past" else "future" if mood == "future" else "asks")


def _other_subjects(reading: Reading, vocabulary: Vocabulary, free: set[int]) -> Iterator[Leftover]:
    """Only a longer phrase of the tool's own excuses one."""
    own = synonyms(reading, vocabulary)
    for names in (vocabulary.contrary, vocabulary.foreign):
        for start, end, _ in names.found(reading.folded):
            if start in free and not any(it.start <= start and end <= it.end for it in own):
                yield Leftover(start, end, "asks" if names is vocabulary.contrary else "word")


def _other_doers(reading: Reading, vocabulary: Vocabulary, region: set[int]) -> Iterator[Leftover]:
    """A tool that says whether a job is approved, and who works on it, does not say who approved it."""
    for words in _WHO_DID.finditer(reading.folded):
        verb = stem(words["en"]) if words["en"] else words["zh"]
        if words.start() in region and verb not in vocabulary.text:
            yield Leftover(*words.span(), "asks")


def _commands(reading: Reading, vocabulary: Vocabulary, codes: Sequence[Span]) -> Iterator[Leftover]:
    """The tool's own verb as an order: "ship SO-1234" and 把SO-1234发货, where it says what has been shipped."""
    for code in codes[:1]:
        start, end = reading.clause_span(reading.clause(code))
        order = _ORDER.fullmatch(f"{reading.folded[start : code.start]}@{reading.folded[code.end : end]}")
        if order and order["verb"]:
            verb = order["verb"].replace("pay", "pai")
            done = (f"{verb}{ending}" for ending in ("d", "ed", f"{verb[-1]}ed"))
            if any(vocabulary.synonyms.meanings(word) or word in vocabulary.text for word in done):
                yield Leftover(start + order.start("verb"), start + order.end("verb"), "asks")
        elif order and not _ONLY_LOOKS.search(order[0]):
            yield Leftover(start, start + order.end("opening"), "asks")


def _label_before(reading: Reading, code: Span, vocabulary: Vocabulary) -> Extent | None:
    """What the asker calls the one thing that a code names: "my camera INC-3300", 华为的订单SO-1234.

    Where a tool counts, such words may pick out some of many. Nor are they a label when nothing else is asked.
    """
    found = _LABEL.search(reading.folded, reading.clause_span(reading.clause(code))[0], code.start)
    if not found or vocabulary.synonyms.meanings("how many"):
        return None
    is_asked = any(not found.start() <= it.start < code.end for it in synonyms(reading, vocabulary))
    return Extent(*found.span()) if is_asked else None


def _particulars(reading: Reading, bound: set[int]) -> Iterator[Leftover]:
    """These count even where the tool knows their words."""
    folded = reading.folded
    yield from (Leftover(*shift, "shift") for shift in _tagged(reading, "shift"))
    yield from (Leftover(*action, "asks") for action in actions(reading))
    yield from (Leftover(*kind, "asks") for kind in _tagged(reading, "kind"))
    # Whether one may is a mood, which any example can show.
    methods = set(asking_for_rules(reading)) - set(_tagged(reading, "permission"))
    yield from (Leftover(*method, "asks") for method in methods)
    yield from (Leftover(*words.span(), "asks") for words in _A_SUM_OF_MONEY.finditer(folded))
    yield from (Leftover(*name.span(), "asks") for name in _A_NAME_IN_CAPITALS.finditer(reading.text))
    if stranded := _STRANDED.search(folded):
        yield Leftover(*stranded.span(1), "asks")
    yield from (Leftover(*person, "person") for person in _tagged(reading, "person"))
    dates = [date for date in reading.dates if not date.weak]
    for date in dates:
        # A param takes the day of 明天下午三点, and leaves the hour.
        rest = [at for at in range(date.start, date.end) if at not in bound and folded[at] != " "]
        if rest and not _PRESENT.fullmatch(folded, date.start, date.end):
            yield Leftover(rest[0], rest[-1] + 1, "date")
    dated = covered(dates)
    codes = _CODE.finditer(folded) if _DIGIT.search(folded) else ()
    named: list[Span] = [Extent(*code.span()) for code in codes if _DIGIT.search(code[0])]
    named += [it for it in reading.numbers if not folded[it.start].isdigit() and it.value not in (1, None)]
    named += [place for place in reading.places if not place.weak]
    named += reading.all("currency")
    for span in named:
        if span.start not in dated:
            yield Leftover(span.start, span.end, "name")


def _question_tags(reading: Reading) -> list[Extent]:
    """The 没 of 搞定没 and the 不 of 够不够."""
    return [it for it in _tagged(reading, "shift") if reading.said(it) in "不没" and only_asks(reading, it)]


def _unknown_runs(reading: Reading, free: set[int], vocabulary: Vocabulary) -> Iterator[Leftover]:
    """Adjoining words that carry a meaning, and that the tool does not know."""
    edges, tokens = reading.edges, reading.tokens
    unknown = {at for at, word in enumerate(tokens) if edges[2 * at] in free and word.isalpha()}
    unknown = {
        at for at in unknown if not (edges[2 * at] in reading.once(idle_offsets) or vocabulary.knows(tokens[at]))
    }
    run: Leftover | None = None
    for first, end, senses in reading.pieces:
        is_grammar = senses and all(tag in _GRAMMAR for tag, _ in senses)
        if not is_grammar and not unknown.isdisjoint(range(first, end)):
            run = Leftover(run.start if run else edges[2 * first], edges[2 * end - 1], "word")
        elif run:
            yield run
            run = None
    if run:
        yield run
