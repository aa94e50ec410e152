"""How a question binds to the exchange-rate tool."""

from pathlib import Path

from tool_receipts.normalize.currencies import EVERYDAY_NAMES, OFFICIAL_NAMES
from tool_receipts.tools.fx_rate.binding.calling import bind
from tool_receipts.tools.fx_rate.binding.following import follow
from tool_receipts.tools.fx_rate.binding.frames import frame
from tool_receipts.tools.fx_rate.binding.noticing import CUES, notice

__all__ = ["CUES", "WORD_LISTS", "bind", "follow", "frame", "notice"]

WORD_LISTS = (OFFICIAL_NAMES, EVERYDAY_NAMES, Path(__file__).with_name("words.txt"))
