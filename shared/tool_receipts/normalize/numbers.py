"""Finds amounts in folded text, each read whole or marked as not understood."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from tool_receipts.normalize.letters import letter_words
from tool_receipts.normalize.numerals import SCALE_WORDS, SMALL_WORDS, chinese_value, digits_value, english_value
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.text import DATA
from tool_receipts.normalize.wordlists import read_word_list

_DIGITS = "零〇一二两三四五六七八九壹贰叁肆伍陆柒捌玖"
_UNITS = "十百千万亿拾佰仟廿卅"
_NUMERALS = frozenset(_DIGITS + _UNITS)
_ROUGH = frozenset("几数多余来")
# After these a digit counts something else: 100块一晚 is not 100.1.
_MEASURES = frozenset("个晚天人次张份件斤位年月日周夜小杯瓶碗只本台股共下起般定样")
# A character that is seldom a number when alone is one before these: 百元, 伍美元.
_MONEY = frozenset("元圆块蚊美欧港日英")
_VAGUE_WORDS = ("few", "several", "couple", "some", "many")
_SPELT_SCALES = ("dozen", "hundred", "thousand", "grand", "lakh", "million", "mil", "crore", "billion", "trillion")

_FRACTION_SIGNS = "½¼¾⅓⅔"
_ARABIC = r"(?:\d{1,3}(?: \d{3}(?!\d))+|\d+)(?:[.,']\d+)*"
_FIRST_CHARACTER = re.compile(rf"[\d{_DIGITS}{_UNITS}几数半{_FRACTION_SIGNS}]", re.ASCII)
_FIRST_WORDS = frozenset(word.encode() for word in (*SMALL_WORDS, *_SPELT_SCALES, "hundreds", "thousands", "millions"))
_FIGURE = re.compile(_ARABIC, re.ASCII)
_NEXT_WORD = lazy_pattern(r"[ -]?([kmw](?=usd|rmb|cny|eur|gbp|jpy|hkd)|[a-z]+)")
# The 3 of "Oct 3 100 USD" is a day, and groups with nothing.
_DATE_BEFORE = lazy_pattern(r"(?:[0-9][-/]|t\+|月|\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? )$")
_UNREAD_TAIL = lazy_pattern(rf"e[+-]?[0-9]+|\^[0-9]+|o+[0-9][o0-9]*| ?[{_FRACTION_SIGNS}]")
_NO_CENTS = lazy_pattern(r",-+(?![0-9])")  # 2.499,- is 2.499,00.
_FRACTION = lazy_pattern(f"[{_FRACTION_SIGNS}]|[二三四五六七八九十]分之[一二三四五六七八九]")
_AFTER_SCALE = lazy_pattern(r",? ([0-9]{1,3}|[a-z]+)(?= (?:hundred|thousand|million|lakh))")
_HUNDREDS = lazy_pattern(r" ([0-9]{3})(?= [a-z])")
_PARTS_OF = lazy_pattern(r"[ -](quarters|thirds?|fifths?|tenths?) of an?(?= (?:hundred|thousand|million|billion))")
_MORE_DIGITS = lazy_pattern(r"[.,]?\d")
_LETTERS = lazy_pattern(r"[a-z]+")


class Number(NamedTuple):
    start: int
    end: int
    value: Decimal | None
    """None when a number was seen but not understood: 三四百, 几千, 1.2.3."""


def find_numbers(folded: str) -> list[Number]:
    """Every number, in order and not overlapping."""
    found: list[Number] = []
    at = 0
    while first := _FIRST_CHARACTER.search(folded, at):
        number = _figure(folded, first.start()) if first[0].isascii() else _chinese(folded, first.start())
        if isinstance(number, Number):
            found.append(number)
        at = number.end if isinstance(number, Number) else number
    if _FIRST_WORDS.isdisjoint(letter_words(folded)):
        return found
    return sorted(found + _spelt_numbers(folded, found))


def read_number(folded: str) -> Decimal | None:
    """The value of a string that is one number and nothing else."""
    text = folded.strip()
    found = find_numbers(text)
    return found[0].value if found and found[0][:2] == (0, len(text)) else None


@cache
def _idioms() -> frozenset[str]:
    return frozenset(word for section in read_word_list(DATA / "numeral_idioms.txt") for word in section.phrases)


@cache
def _chinese_run() -> re.Pattern[str]:
    digit, unit = f"[{_DIGITS}]", f"[{_UNITS}]"
    rough = rf"几(?![多钱时])|多(?![少钱伦米哥]){unit}*|[余来](?={unit}|[元块个美])"
    return re.compile(
        rf"(?:{_ARABIC} ?|[几数半](?={unit})|半(?=个亿))?(?:{digit}|{unit}"
        rf"|(?<=[\d十百千一二两三四五六七八九半])个(?=亿)"
        rf"|(?<=[十百千万亿零])(?:\d+(?:\.\d+)?|半(?![天年个])|{rough})"
        rf"|(?<=\d)[多余来几](?={unit})|点(?:{digit}+|\d+)(?![十分\d]))*",
        re.ASCII,
    )


def _figure(text: str, start: int) -> Number | int:
    figure = _FIGURE.match(text, start)
    assert figure
    end = figure.end()
    if " " in figure[0] and _DATE_BEFORE.search(text, max(0, start - 11), start):
        end = text.index(" ", start)
    if tail := _UNREAD_TAIL.match(text, end):
        return Number(start, tail.end(), None)
    if whole := _NO_CENTS.match(text, end):
        return Number(start, whole.end(), digits_value(text[start:end].replace(".", ",")))
    after = text[end : end + 2].lstrip()
    if after and after[0] in "十百千万亿佰仟多余来几点个" and (number := _scaled_in_chinese(text, start, end)):
        return number
    if text[start - 1 : start] == "." and (start == 1 or text[start - 2] in " $€£¥"):
        start -= 1
    if (word := _NEXT_WORD.match(text, end)) and (word[1] in SCALE_WORDS or word[1] == "and") and word[0][0] != "-":
        return _scaled_in_english(text, start, end)
    return _with_change(text, Number(start, end, digits_value(text[start:end])))


def _scaled_in_chinese(text: str, start: int, figure_end: int) -> Number | None:
    if text.startswith("百慕大", figure_end):
        return None
    if text[figure_end] == "多" and text[figure_end - 1] == "0" and text[figure_end + 1 : figure_end + 2] in _MONEY:
        return Number(start, figure_end + 1, None)
    end = _run_end(text, start)
    return _chinese_number(text, start, end) if end > figure_end + (text[figure_end] == " ") else None


def _scaled_in_english(text: str, start: int, figure_end: int) -> Number:
    words, end = _more_words(text, [text[start:figure_end]], figure_end)
    last = text[end : end + 1]
    if words[-1] in ("k", "w") and last.isdecimal() and not text[end + 1 : end + 2].isdecimal():
        value = english_value(words)  # 2k5 and 1w5, said like 一万五
        return Number(start, end + 1, value and value + int(last) * SCALE_WORDS[words[-1]] // 10)
    return Number(start, end, english_value(words))


def _run_end(text: str, start: int) -> int:
    run = _chinese_run().match(text, start)
    assert run
    end = run.end()
    # The last 一 may open the next word: 三百一晚, 两万一共.
    if end - start > 1 and text[end - 1] == "一" and text[end - 2] in "百千万" and text[end : end + 1] in _MEASURES:
        return end - 1
    return end


def _chinese(text: str, start: int) -> Number | int:
    """The number at `start`, or else where to look next."""
    if fraction := _FRACTION.match(text, start):
        return Number(start, fraction.end(), None)
    idioms = _idioms()
    for length in (4, 3, 2):
        if text[start : start + length] in idioms:
            return start + length
    if start and (text[start - 1 : start + 1] in idioms or text[start - 2 : start + 1] in idioms):
        return start + 1
    if text[start] == "数" and text[start - 1 : start] in ("前", "后", "倒"):
        return start + 1  # 往后数十五个 counts fifteen, and not some tens.
    end = _run_end(text, start)
    if end == start or (end == start + 1 and not _counts_alone(text, start)):
        return start + 1
    return _chinese_number(text, start, end)


def _counts_alone(text: str, at: int) -> bool:
    return text[at] in "一二两三四五六七八九十廿卅" or (text[at] not in "万亿陆" and text[at + 1 : at + 2] in _MONEY)


def _chinese_number(text: str, start: int, end: int) -> Number:
    numeral = text[start:end].replace(" ", "").replace("个", "")  # 三个亿
    return _with_change(text, Number(start, end, chinese_value(numeral) if _ROUGH.isdisjoint(numeral) else None))


def _with_change(text: str, number: Number) -> Number:
    """Adds the small change of 九块九, 三块五毛二, 十元零五分 and 两蚊半."""
    start, end, value = number
    if value is None or end == len(text) or text[end] not in "块元蚊毛角":
        return number
    if text[end] in "毛角":
        if value >= 10 or text[end + 1 : end + 2] in ("里", "利", "色", "度", "形"):
            return number
        value, at = Decimal(0), start
    else:
        at = end + 1
    for worth, names in ((Decimal("0.1"), ("毛", "角")), (Decimal("0.01"), ("分",))):
        digit, following = text[at : at + 1], text[at + 1 : at + 2]
        if digit == "零" and following:
            at += 1
            continue
        count = Decimal(5) if digit == "半" else chinese_value(digit) if digit.isalnum() else None
        if count is None or count > 9 or following in _NUMERALS or _MORE_DIGITS.match(text, at + 1):
            break
        if following in _MEASURES and text[at + 1 : at + 3] not in ("人民", "日元", "日币", "台币"):
            break
        value += count * worth
        at = end = at + 1 + (following in names)
    return Number(start, end, value)


def _spelt_numbers(text: str, figures: list[Number]) -> list[Number]:
    found: list[Number] = []
    taken = {at for figure in figures for at in range(figure.start, figure.end)}
    end = 0
    for word in _LETTERS.finditer(text):
        if word.start() < end or word.start() in taken or word[0].encode() not in _FIRST_WORDS:
            continue
        lead = "" if word[0] in SMALL_WORDS else _lead(text[max(end, word.start() - 20) : word.start()])
        if not lead and word[0] in ("grand", "mil"):
            continue
        words, end = _more_words(text, [*lead.split(), word[0]], word.end())
        vague = word[0].endswith("s") or any(each in _VAGUE_WORDS for each in words)
        found.append(Number(word.start() - len(lead), end, None if vague else english_value(words)))
    return found


def _lead(before: str) -> str:
    """What counts the scale word that follows: "half a" million, "a few" hundred."""
    lead = re.search(rf"\b(?:a )?(?:(?:half|quarter|{'|'.join(_VAGUE_WORDS)}) (?:of )?(?:a )?)?$", before, re.ASCII)
    return lead[0] if lead else ""


def _more_words(text: str, words: list[str], end: int) -> tuple[list[str], int]:
    """Extends a number by the words that belong to it."""
    while following := _next_word(text, words[-1], end):
        word, last = following[1], words[-1]
        if parts := _PARTS_OF.match(text, end):
            word, stop = parts[1], parts.end()  # Only quarters are read: "two thirds of a million" has no exact value.
        elif text.startswith(" and a half", end):
            word, stop = "half", end + len(" and a half")
        elif word in ("and", "point"):
            then = _NEXT_WORD.match(text, following.end())
            if not then or then[1] not in SMALL_WORDS or (word == "and" and last not in _SPELT_SCALES):
                break
            stop = following.end()
        elif word in SCALE_WORDS or word.isdecimal() or (word in SMALL_WORDS and _takes_more(last)):
            stop = following.end()
        else:
            break
        words.append(word)
        end = stop
    return words, end


def _next_word(text: str, last: str, end: int) -> re.Match[str] | None:
    """More may follow a scale: "2 million 500 thousand", "one thousand, two hundred", "80 thousand 500"."""
    if last not in _SPELT_SCALES:
        return _NEXT_WORD.match(text, end)
    hundreds = _HUNDREDS.match(text, end) if last == "thousand" else None
    return _NEXT_WORD.match(text, end) or _AFTER_SCALE.match(text, end) or hundreds


def _takes_more(last: str) -> bool:
    return last in SMALL_WORDS or last in _SPELT_SCALES or last in ("and", "point")
