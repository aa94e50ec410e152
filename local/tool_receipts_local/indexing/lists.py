"""Tells a list of short numbered lines from the headings that they look like."""

import re
from collections.abc import Iterator
from itertools import groupby

from tool_receipts.documents.sentences import leads_in
from tool_receipts_local.indexing.readers.blocks import UNDER_MARKUP, Block, Paragraph

_ITEM_NUMBER = re.compile(r"\d{1,2} ?[、.．]|[(（]\w{1,2}[)）]")


def _numbered_level(block: Block) -> int:
    is_numbered = isinstance(block, Paragraph) and block.level > UNDER_MARKUP and _ITEM_NUMBER.match(block.text)
    return block.level if is_numbered and isinstance(block, Paragraph) else 0


def with_lists(blocks: list[Block]) -> Iterator[Block]:
    """Numbered lines with nothing between them are a list, if a colon or a heading announces them."""
    before: Block = []
    for level, group in groupby(blocks, key=_numbered_level):
        run = list(group)
        is_announced = isinstance(before, Paragraph) and (leads_in(before.text) or 0 < before.level <= UNDER_MARKUP)
        if level and len(run) > 1 and is_announced:
            yield from (block._replace(level=0, is_item=True) for block in run if isinstance(block, Paragraph))
        else:
            yield from run
        before = run[-1]
