"""Dates in a list share what only one of them states: 10月1日和5日, 下周一、三、五, "1 and 5 October"."""

from tool_receipts.normalize.dates.combine import in_month, in_week
from tool_receipts.normalize.dates.lexicon import is_a, readings_of
from tool_receipts.normalize.dates.meaning import When, resolve

Phrase = tuple[int, int, When]
"""Its first word, the word after its last, and its meaning."""

_JOINTS = ("and", "or", "comma")


def with_lists(words: tuple[str, ...], phrases: list[Phrase]) -> list[Phrase]:
    """Lends each phrase's month or week to its neighbours, and reads the bare numbers listed beside it."""
    covered = {at for first, last, _ in phrases for at in range(first, last)}
    items: list[tuple[int, int, When | int]] = list(phrases)
    for at, word in enumerate(words):
        number = dict(readings_of(word)).get("num")
        if at not in covered and number and number <= 31 and _is_listed(words, at):
            items.append((at, at + 1, number))
    items.sort(key=lambda item: item[0])
    forwards = [(at, at + 1) for at in range(len(items) - 1) if _joined(words, items[at][1], items[at + 1][0])]
    for giver, taker in (*forwards, *((later, earlier) for earlier, later in reversed(forwards))):
        if isinstance(lender := items[giver][2], When):
            first, last, item = items[taker]
            items[taker] = first, last, _borrowing(lender, item, chinese=not words[first].isascii())
    return [(first, last, item) for first, last, item in items if isinstance(item, When)]


def _is_listed(words: tuple[str, ...], at: int) -> bool:
    """A comma alone does not make a list: "Oct 1, 3 of us"."""
    if at + 1 < len(words):
        return is_a(words[at + 1], "and", "or") or (words[at + 1] == "," and at > 0 and words[at - 1] == ",")
    return at > 0 and is_a(words[at - 1], "and", "or")


def _joined(words: tuple[str, ...], end: int, start: int) -> bool:
    return start - end <= 2 and all(is_a(word, *_JOINTS) for word in words[end:start])


def _borrowing(lender: When, item: When | int, *, chinese: bool) -> When | int:
    if isinstance(item, When):
        borrower = item
    elif lender.grain != "day":
        return item
    elif "month" in (lender.cycle, *lender.stated):
        borrower = in_month(item)
    elif "week" in (lender.cycle, *lender.stated) and chinese and item <= 6:
        borrower = in_week(item - 1, item - 1)
    else:
        return item
    if borrower.cycle not in lender.stated:
        return borrower
    return borrower._replace(
        locate=lambda setting: borrower.locate(setting.at(resolve(lender, setting).start)),
        cycle=None,
        stated=lender.stated,
        weak=False,
        inferred=lender.inferred,
    )
