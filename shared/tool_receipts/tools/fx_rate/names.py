"""What currencies are called in a sentence."""

from functools import lru_cache

from tool_receipts.language import Words
from tool_receipts.normalize.currencies import currency


@lru_cache(maxsize=512)
def name_of(code: str) -> Words:
    """Without the years that tell an old currency from its namesake, since its code stands beside it."""
    known = currency(code)
    return Words(*(name.partition(" (")[0] for name in known.name)) if known else Words(code, code)
