"""Reads a typed reply to a question back as the candidate that it picks: "2", 第一个, "the last one", 江西的."""

import re

from tool_receipts.normalize.numbers import find_numbers
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.text import fold

_AROUND = lazy_pattern(
    r"\b(?:the|one(?<!^one)|option|number|choice|no|i|meant?|want|it|is|its|s|that|in|please|pls|thanks|ok|yes)\b"
    r"|我?(?:要|选择?|说|问|指)的?是?|就是?|那个|这个|[是个项号的吧啊呀呢哦嗯]|谢谢|[^\w\s]"
)
_ORDINALS = {
    word: place
    for place, words in enumerate(("first former 前者 前一 头一 前面", "second", "third", "fourth", "fifth", "sixth"))
    for word in words.split()
} | dict.fromkeys(("last", "latter", "final", "后者", "后一", "后面", "最后", "最后一"), -1)
_NUMBERED = lazy_pattern(r"第?(\w+?)(?:st|nd|rd|th|种|条)?")
LONGEST_PICK = 40
_LONGEST_LIST = 9

NO_SUCH_CHOICE = "?"
"""A number past the end of the list, so the question back is put again."""


def picked(reply: str, candidates: list[str]) -> str | None:
    """None unless it picks exactly one."""
    if not candidates or len(reply) > LONGEST_PICK:
        return None
    gist = " ".join(_AROUND.sub(" ", fold(reply).strip().replace("number one", "1").replace("option one", "1")).split())
    place = _place_in_the_list(gist)
    if place is not None:
        return candidates[place] if place < len(candidates) else NO_SUCH_CHOICE if place < _LONGEST_LIST else None
    if len(gist) < 2:
        return None
    part = re.compile(rf"\b{re.escape(gist)}\b" if gist.isascii() else re.escape(gist))
    matching = [candidate for candidate in candidates if part.search(fold(candidate))]
    return matching[0] if len(matching) == 1 else None


def _place_in_the_list(gist: str) -> int | None:
    if gist in _ORDINALS:
        return _ORDINALS[gist]
    numbered = _NUMBERED.fullmatch(gist)
    numbers = find_numbers(numbered[1]) if numbered else []
    if not numbered or len(numbers) != 1 or numbers[0].end - numbers[0].start != len(numbered[1]):
        return None
    value = numbers[0].value
    return int(value) - 1 if value and value >= 1 and value == int(value) else None
