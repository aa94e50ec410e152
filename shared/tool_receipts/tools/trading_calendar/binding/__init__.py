"""How a question binds to the trading calendar."""

from pathlib import Path

from tool_receipts.normalize.markets import MARKET_WORDS
from tool_receipts.tools.trading_calendar.binding.calling import bind
from tool_receipts.tools.trading_calendar.binding.frames import follow, frame
from tool_receipts.tools.trading_calendar.binding.noticing import CUES, notice

__all__ = ["CUES", "WORD_LISTS", "bind", "follow", "frame", "notice"]

WORD_LISTS = (MARKET_WORDS, Path(__file__).with_name("words.txt"))
