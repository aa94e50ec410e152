"""Cuts folded text into the words that date phrases are made of, and passes over the rest."""

from tool_receipts.normalize.dates.lexicon import NUMERALS, Lexicon, is_a, lexicon
from tool_receipts.normalize.letters import letter_words
from tool_receipts.normalize.patterns import lazy_pattern

Token = tuple[int, int, str]
"""Start, end and word."""

_DATE_IN_DIGITS = lazy_pattern("[0-9](?:[0-9]{3}| ?[-./:] ?[0-9]| ?[a-z]{1,2}(?![a-z])(?<! to)(?<! in))|['a-z][0-9]")
# The decimals of 三点五 are taken too, so that it cannot be read as three o'clock.
_NUMERAL = lazy_pattern(f"[{NUMERALS}]+(?:点[一二三四五六七八九]+(?![十分刻个]))?")
_CALENDAR_DATE = lazy_pattern(f" ?[0-9{NUMERALS}]+[年月号日./-]")
_FALLS_FOR = lazy_pattern(
    f"(?<=[会要能得还连再续不])下[0-9{NUMERALS}半]+个?半?(?:小时|钟头|分钟|天|周|星期|礼拜)的?[大小暴]?[雨雪]"
)
_COUNTS = lazy_pattern(f"[{NUMERALS}万点时号月个]")
_MORE_DIGITS = lazy_pattern("[0-9月号日个天点]|[./][0-9]")


def runs(text: str) -> list[list[Token]]:
    """The stretches of adjacent words that may hold a date."""
    words = lexicon()
    if not _may_hold_a_date(text, words):
        return []
    breaks, anchors = words.breaks, words.anchors
    found: list[list[Token]] = []
    run: list[Token] = []
    last_end = -2
    for token in _tokens(text, words):
        start, end, word = token
        if start != last_end and (start != last_end + 1 or text[last_end] != " "):
            run = []
        last_end = end
        if word in breaks:
            if run and _ends_in_amount(run, breaks[word]):
                run.pop()
            run = []
            continue
        if len(word) == 4 and run and run[-1][2] in "月日号" and word.isdecimal():
            run = []  # Chinese puts the year first, so the 2000 of 8日2000瑞郎 is none.
        run.append(token)
        if (word in anchors or word.isdecimal()) and not (found and found[-1] is run):
            found.append(run)
    return [trimmed for run in found if (trimmed := _trimmed(run, words))]


def _may_hold_a_date(text: str, words: Lexicon) -> bool:
    if not words.chinese_anchors.isdisjoint(text) or _DATE_IN_DIGITS.search(text):
        return True
    return not words.english_anchors.isdisjoint(letter_words(text))


def _trimmed(run: list[Token], words: Lexicon) -> list[Token]:
    """Without its loose ends, a phrase is more often one that has been parsed before."""
    is_dotted = [word for _, _, word in run[-3::2]] == [".", "."]  # The last dot of 02.11. is the date's.
    while run and run[-1][2] in words.never_last and not is_dotted:
        run.pop()
    first = 0
    while first < len(run) and run[first][2] in words.never_first:
        first += 1
    return run[first:]


def _ends_in_amount(run: list[Token], following: str) -> bool:
    """Whether the last word is a number that the following word counts: not the 02 of 2026-03-02美元."""
    start, _, word = run[-1]
    if not word.isdecimal():
        return following == "measure" and is_a(word, "num", "ord", "th")
    before = [each for _, _, each in run[-4:-1]]
    if len(run) > 2 and run[-2][1] == start and (before[-1] in "/-" or before.count(".") == 2):
        return False
    if (
        len(run) > 1
        and run[-2][1] == start
        and is_a(before[-1], "quarter_mark", "half_mark", "fiscal", "calendar_year")
    ):
        return False
    if following == "code":  # The 50 of "3 June 50 USD", but not the 12 of "June 12 USD".
        return len(word) == 2 and len(before) > 1 and before[-1].isalpha() and before[-2].isdecimal()
    if following == "yen":
        return len(word) > 2 and not is_a(word, "yyyymmdd")
    return following == "measure" and not is_a(word, "yyyymmdd")


def _tokens(text: str, words: Lexicon) -> list[Token]:
    known_heads, readings, lengths_after = words.known_heads, words.readings, words.lengths.get
    tokens = []
    at = 0
    for found in words.heads.finditer(text):
        word = head = found[1]
        if head not in known_heads and not head.isdecimal():
            continue
        start = found.start()
        if start < at:
            continue
        if head == "下" and (falling := _FALLS_FOR.match(text, start)):
            at = falling.end()  # 会下两个小时雨 says for how long, and not when.
            continue
        if lengths := lengths_after(found.groups()):
            word = _longest_word(text, start, lengths, words) or head
        if head in NUMERALS:
            numeral = _NUMERAL.match(text, start)
            word = numeral[0] if numeral and len(numeral[0]) > len(word) else word
        elif word not in readings and not word.isdecimal():
            continue
        elif word in ("上", "下") and _CALENDAR_DATE.match(text, start + 1):
            continue  # The 下 of 确认下11月26日 belongs to the verb.
        at = start + len(word)
        tokens.append((start, at, word))
    return tokens


def _longest_word(text: str, start: int, lengths: list[int], words: Lexicon) -> str:
    for length in lengths:
        word = text[start : start + length]
        if word in words.readings and _stands(text, word, start + len(word), words):
            return word[0] if words.breaks.get(word) == "gives_back" else word
    return ""


def _stands(text: str, word: str, end: int, words: Lexicon) -> bool:
    """Whether a word really ends there: 明天|气温 does, but not 下周|三亚 or 下周|10号."""
    if word[-1].isdecimal():
        return not _MORE_DIGITS.match(text, end)
    if word.isascii():
        return not (word[-1].isalpha() and "a" <= text[end : end + 1] <= "z")
    if len(word) > 2 and not word[-2:].strip(NUMERALS) and _COUNTS.match(text, end):
        return False  # 周三|四点
    if word[0] in "今昨":
        return True
    rival = words.breaks.get(text[end - 1 : end + 2]) or words.breaks.get(text[end - 1 : end + 1])
    return rival not in ("claim", "yen")
