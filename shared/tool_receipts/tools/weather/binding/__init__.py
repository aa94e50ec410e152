"""How a question binds to the weather tool."""

from pathlib import Path

from tool_receipts.tools.weather.binding.calling import bind
from tool_receipts.tools.weather.binding.frames import follow, frame
from tool_receipts.tools.weather.binding.noticing import CUES, notice

__all__ = ["CUES", "WORD_LISTS", "bind", "follow", "frame", "notice"]

WORD_LISTS = (Path(__file__).with_name("words.txt"),)
