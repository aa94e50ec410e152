"""What stands around a passage in its document. An index of format 1 does not have it."""

from itertools import takewhile

from tool_receipts.documents.embedded.index import Index
from tool_receipts.documents.index_format import STRETCH, Block, Edition, Setting, stretch_term
from tool_receipts.documents.sentences import sentences
from tool_receipts.schemas.browsing import DocumentBlock, Stretch
from tool_receipts.schemas.documents import Excerpt, Passage

_SENTENCES_EACH_SIDE = 2
_LONGEST_HEADING = 200
_LONGEST_HEADER = 3_000
_MOST_EMPTY_STRETCHES = 100
"""A paragraph may be so long that no block starts in the stretches after its own."""
_LONGEST_BLOCK = 20_000


def _blocks(index: Index, sha256: str, at: int, step: int) -> list[Block]:
    """Those of the nearest stretch that has any, from `at` backwards (-1) or onwards (1)."""
    if not (index.blocks and sha256):
        return []
    offsets = range(at, at + step * STRETCH * _MOST_EMPTY_STRETCHES, step * STRETCH)
    for offset in takewhile(lambda offset: offset >= 0, offsets):
        if record := index.blocks.record(stretch_term(sha256, offset)):
            return [Block(*block) for block in record]
    return []


def stretch_at(index: Index, sha256: str, at: int) -> Stretch:
    """With no blocks if the index has no such document."""
    blocks = _blocks(index, sha256, at, -1) or _blocks(index, sha256, at, 1)
    if not blocks:
        return Stretch(blocks=[])
    if blocks[0].start > at:
        blocks = _blocks(index, sha256, blocks[0].start - STRETCH, -1) + blocks
    earlier = _blocks(index, sha256, blocks[0].start - STRETCH, -1)
    later = _blocks(index, sha256, blocks[-1].start + STRETCH, 1)
    return Stretch(
        blocks=[DocumentBlock(**block._replace(text=block.text[:_LONGEST_BLOCK])._asdict()) for block in blocks],
        earlier=earlier[0].start if earlier else None,
        later=later[0].start if later else None,
    )


def _around(index: Index, sha256: str, start: int, end: int) -> tuple[str, str]:
    """The sentences before and after a span, as far as a heading or a table."""
    stretches = {offset // STRETCH for offset in (max(0, start - STRETCH), start, end + STRETCH // 2)}
    near = {block.start: block for at in stretches for block in _blocks(index, sha256, at * STRETCH, -1)}
    blocks = [block for _, block in sorted(near.items())]
    own = next((block for block in blocks if block.start <= start and end <= block.start + len(block.text)), None)
    if own is None:
        return "", ""
    above, below = (
        [block.text for block in takewhile(lambda block: not (block.level or block.cells), side[:_SENTENCES_EACH_SIDE])]
        for side in (blocks[: blocks.index(own)][::-1], blocks[blocks.index(own) + 1 :])
    )
    before = "\n".join([*reversed(above), own.text[: start - own.start]])[-STRETCH:]
    after = "\n".join([own.text[end - own.start :], *below])[:STRETCH]
    first = min((at for at, _ in _sentences_in(before)[-_SENTENCES_EACH_SIDE:]), default=len(before))
    last = max((at + len(text) for at, text in _sentences_in(after)[:_SENTENCES_EACH_SIDE]), default=0)
    return before[first:], after[:last]


def _sentences_in(lines: str) -> list[tuple[int, str]]:
    found, start = [], 0
    for line in lines.split("\n"):
        found += [(start + offset, text) for offset, text in sentences(line)]
        start += len(line) + 1
    return found


def placed(index: Index, passage: Passage, edition: Edition, setting: Setting, column: int | None = None) -> Passage:
    """With its file's digest, its place in a workbook or a deck, and its excerpt."""
    excerpt = Excerpt(headings=[heading[:_LONGEST_HEADING] for heading in setting.headings], text=passage.quote)
    if setting.texts:
        header = [list(row) for row in setting.header]
        excerpt.header = header if len(repr(header)) <= _LONGEST_HEADER else []
        excerpt.row, excerpt.column = [text[:_LONGEST_HEADER] for text in setting.texts], column
        excerpt.unit_line = setting.unit_line[:_LONGEST_HEADING] or None
    else:
        before, after = _around(index, edition.sha256, passage.start, passage.start + len(passage.quote))
        excerpt.text, excerpt.at = before + passage.quote + after, len(before)
    place = {"sha256": edition.sha256, "sheet": setting.sheet, "cells": setting.cells, "slide": setting.slide}
    return passage.model_copy(update={"excerpt": excerpt, **{name: value or None for name, value in place.items()}})
