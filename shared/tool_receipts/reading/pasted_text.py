"""Undoes what pasting and dictation do to a question, where folding, which keeps its length, cannot."""

from collections.abc import Callable

from tool_receipts.normalize.letters import WIDE_LETTER
from tool_receipts.normalize.patterns import lazy_pattern

# Soft hyphens, zero widths, direction marks, variation selectors and blank fillers.
_UNSEEN = (
    "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e007f"
)
_INVISIBLE = lazy_pattern(f"[{_UNSEEN}]+")
_ZERO_WIDTH_GAP = lazy_pattern("(?<![A-Za-z])([A-Za-z]+)[\u200b\u200c\ufeff]+(?=([A-Za-z]+))")
_ZEROS = "\u0660\u06f0\u0966\u0e50"  # Arabic, Persian, Devanagari and Thai.
_DIGITS = {ord(zero) + n: str(n) for zero in _ZEROS for n in range(10)}
_ODD = lazy_pattern(f"[{''.join(map(chr, _DIGITS))}{_UNSEEN}]")
_SPACED_OUT = lazy_pattern(f"(?<!{WIDE_LETTER}){WIDE_LETTER}(?: {WIDE_LETTER}){{2,}}")
# A comma that cannot be grouping thousands: 工单4492，500美元.
_BETWEEN_NUMBERS = lazy_pattern(r"(?<=\d{4})，(?=\d)|(?<=\d)，(?=\d{4})")
_SIGN_OFF = lazy_pattern(
    r"(?i)\n[ \t]*(?:--|(?:(?:best|kind|warm|many|with) )?(?:regards|wishes|thanks)|best|br|rgds|cheers"
    r"|warmly|warmest|all the best|sincerely|thank you|yours \w+"
    r"|sent (?:from|via|with|using) .{1,40}|(?:get|download) \w+(?: mail)? for (?:android|ios|iphone|mac|windows)"
    r"|(?:[发發]自|[来來]自)我的.{1,20}|[从從]我的.{1,20}[发發傳][送自]|(?:[获獲]取|取得) ?outlook.{0,20}"
    r"|此致.{0,3}|[顺順][颂頌祝].{1,4}|[敬]?祝.{1,6}|[多感谢謝][谢謝])[ ,，.!！。]*(?=\r?\n|$)"
)
_SALUTATION = 8
_GOES_ON = lazy_pattern(r"(?i)[?？]|\bp\.? ?s\b|另外|[补補]充")


def tidied(text: str, is_a_word: Callable[[str], bool]) -> str:
    """Without invisible characters, other scripts' digits, the spaces of 下 周 三, or a letter's signature."""
    if "\n" in text:
        text = _unsigned(text)
    text = text.removesuffix(" <3")
    if text.isascii():
        return text
    if _ODD.search(text):
        text = _ZERO_WIDTH_GAP.sub(lambda gap: gap[1] + " " * _are_two_words(gap[1], gap[2], is_a_word), text)
        text = _INVISIBLE.sub("", text).translate(_DIGITS)
    if "，" in text:
        text = _BETWEEN_NUMBERS.sub("， ", text)
    return _SPACED_OUT.sub(lambda run: run[0].replace(" ", ""), text) if " " in text else text


def _are_two_words(first: str, second: str, is_a_word: Callable[[str], bool]) -> bool:
    """A space of no width may stand between words, or inside one."""
    if is_a_word((first + second).lower()):
        return False
    return first[-1].islower() == second[0].isupper() or (is_a_word(first.lower()) and is_a_word(second.lower()))


def _unsigned(text: str) -> str:
    """A signature's town and telephone number are no part of the question. A postscript may be."""
    for sign_off in _SIGN_OFF.finditer(text):
        body = text[: sign_off.start()]
        if len(body) > _SALUTATION and not _GOES_ON.search(text, sign_off.end()):
            return body.rstrip()
    return text
