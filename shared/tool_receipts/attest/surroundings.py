"""What the rest of a clause or a sentence says of a figure: that it is rough, a rise, or the price of something."""

import re

from tool_receipts.attest.vocabulary import Found, Text, last_words, pattern_of
from tool_receipts.normalize.places import find_places

_CLAUSE_START = re.compile(r"(?:.*(?:[;!?。\n]|[,.](?!\d)|\b(?:and|but|while)\b))?", re.DOTALL)
_STATEMENT_START = re.compile(r"(?:.*(?:[;!?。\n]|\.(?!\d)|\b(?:and|but|while)\b))?", re.DOTALL)
_SENTENCE_START = re.compile(r"(?:.*(?:[!?。\n]|\.(?!\d)))?", re.DOTALL)
_WORD = re.compile(r"[a-z]+|[^\sa-z\d]")
_REACH = 80
_SENTENCE_REST = re.compile(rf"(?:[^!?。\n.]|\.\d){{0,{_REACH}}}")
_DIGIT = re.compile(r"\d")


def _start(pattern: re.Pattern[str], text: Text, at: int) -> int:
    """Where the clause or the sentence around an offset starts, within reach."""
    match = pattern.match(text.folded, max(0, at - _REACH), at)
    return match.end() if match else at


def _ends_of(text: Text, pattern: re.Pattern[str], at: int, *tags: str) -> list[int]:
    """Where a phrase with one of the tags may end, before an offset in its clause or sentence, nearest first."""
    words, wanted = _WORD.finditer(text.folded, _start(pattern, text, at), at), last_words(*tags)
    return [word.end() for word in words if word[0] in wanted][::-1]


def earlier_about(text: Text, start: int) -> Found | None:
    """Chinese puts 约 before the verb: 约可兑换720元."""
    ends = (at for at in _ends_of(text, _CLAUSE_START, start, "hedge") if not _DIGIT.search(text.folded, at, start))
    hedges = (text.word("hedge", at, -1) for at in ends if not text.folded[at - 1].isascii())
    return next((Found(start, hedge.values) for hedge in hedges if hedge and hedge.values == ("about",)), None)


def move_of(text: Text, start: int, end: int) -> int:
    after = text.word("move", end + text.folded.startswith("的", end), 1)
    if after and text.folded[end : after.edge].isascii() != text.folded.startswith("的", end):
        return int(after.values[0])  # "5% lower", 5%的降幅
    if text.word("level", start, -1):
        return 0
    moves = (text.word("move", at, -1) for at in _ends_of(text, _CLAUSE_START, start, "move"))
    return next((int(move.values[0]) for move in moves if move), 0)


def pair_of(text: Text, start: int, end: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The currency priced and the one that it is priced in: "7.18 yuan per dollar", "USD/CNY was 7.18"."""
    if (link := text.word("per", end, 1)) and (base := text.money(link.edge, 1)):
        return base.values, ()
    for at in _ends_of(text, _SENTENCE_START, start, "pair", "each"):
        link = text.word("pair", at, -1)
        if link and (base := text.money(link.edge, -1)) and (quote := text.money(at, 1)):
            # The central parity is named 人民币对美元, and quoted the other way round.
            is_parity = base.values == ("CNY",) and "中间价" in text.folded[at:start]
            return (quote.values, base.values) if is_parity else (base.values, quote.values)
        if text.word("each", at, -1) and (base := text.money(at, 1)) and base.edge < start:
            return base.values, ()
    return (), ()


def sentence_start(text: Text, at: int) -> int:
    return _start(_SENTENCE_START, text, at)


def _sentence(text: Text, at: int) -> slice:
    rest = _SENTENCE_REST.match(text.folded, at)
    return slice(sentence_start(text, at), rest.end() if rest else at)


def is_unsigned(text: Text, at: int) -> bool:
    """Nothing in its sentence speaks of a fall, or of a change's size alone."""
    sentence = text.folded[_sentence(text, at)]
    return not any(pattern_of(tag).search(sentence) for tag in ("move", "size"))


def compared_place(text: Text, at: int) -> str:
    """Of two places in a comparison, the one that is said to be ahead, or behind."""
    said = slice(_start(_STATEMENT_START, text, at), _sentence(text, at).stop)
    if not pattern_of("than").search(text.folded[said]):
        return ""
    places = [place for place in find_places(text.folded[said], text.typed[said]) if not place.weak]
    return places[0].choose("UTC", chinese=False)[0].name.en if len(places) > 1 else ""
