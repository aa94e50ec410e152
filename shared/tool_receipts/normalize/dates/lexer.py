"""Cuts folded text into the words that date phrases are made of, and passes over the rest."""

import re
from collections.abc import Iterator

from tool_receipts.normalize.dates.lexicon import NUMERALS, Lexicon, lexicon
from tool_receipts.normalize.letters import letter_words

Token = tuple[int, int, str]
"""Start, end and word."""

_DIGIT = re.compile("[0-9]")
# The decimals of 三点五 are taken too, so that it cannot be read as three o'clock.
_NUMERAL = re.compile(f"[{NUMERALS}]+(?:点[一二三四五六七八九]+(?![十分刻个]))?")
_MORE_DIGITS = re.compile("[0-9月号日个天点]|[./][0-9]")
_BREAKS = ("stop", "claim", "measure")


def runs(text: str) -> Iterator[list[Token]]:
    """The stretches of adjacent words that may hold a date."""
    words = lexicon()
    if text.isascii() and words.english_anchors.isdisjoint(letter_words(text)) and not _DIGIT.search(text):
        return
    run: list[Token] = []
    anchored = False
    for token in _tokens(text, words):
        start, _, word = token
        category = words.readings[word][0][0] if word in words.readings else ""
        adjacent = bool(run) and (start == run[-1][1] or text[run[-1][1] : start] == " ")
        if adjacent and category == "measure" and _ends_in_amount(run, words):
            run.pop()
        if not adjacent or category in _BREAKS:
            if anchored and run:
                yield run
            run, anchored = [], False
        if category not in _BREAKS:
            run.append(token)
            anchored = anchored or word in words.anchors or word.isdecimal()
    if anchored and run:
        yield run


def _ends_in_amount(run: list[Token], words: Lexicon) -> bool:
    """Whether the last word is a number that a measure after it would count: not the 02 of 2026-03-02美元."""
    start, _, word = run[-1]
    if not word.isdecimal():
        return not word.strip(NUMERALS) or any(name in ("num", "ord", "th") for name, _ in words.readings.get(word, ()))
    if len(word) == 8:
        return word.endswith("00")
    glued = [each for _, end, each in run[-4:-1] if start - end <= 3]
    return not (len(run) > 2 and run[-2][1] == start and (run[-2][2] in "/-" or glued.count(".") == 2))


def _tokens(text: str, words: Lexicon) -> Iterator[Token]:
    search, lengths = words.heads.search, words.lengths
    at = 0
    while found := search(text, at):
        start, at = found.span()
        head = found[0]
        word = _longest_word(text, start, lengths[head], words) if head in lengths else ""
        if head in NUMERALS and (numeral := _NUMERAL.match(text, start)) and len(numeral[0]) > len(word):
            word = numeral[0]
        if word or (head.isdecimal() and (word := head)):
            at = start + len(word)
            yield start, at, word


def _longest_word(text: str, start: int, lengths: list[int], words: Lexicon) -> str:
    for length in lengths:
        word = text[start : start + length]
        if word in words.readings:
            end = start + len(word)
            if word.isascii():
                if not (word[-1].isalpha() and "a" <= text[end : end + 1] <= "z"):
                    return word
            elif word[-1].isdecimal():  # 周1, but not in 下周10号
                if not _MORE_DIGITS.match(text, end):
                    return word
            elif length == 1 or word[0] in "今昨" or not _claimed(text, end - 1, words):
                return word
    return ""


def _claimed(text: str, at: int, words: Lexicon) -> bool:
    """Whether a word's last character really opens the next: 下周|三亚, 昆明|天气, but 明天|气温."""
    for length in (3, 2):
        if readings := words.readings.get(text[at : at + length]):
            return readings[0][0] == "claim"
    return False
