"""Finds date phrases in Chinese and English, and resolves them to days."""

from tool_receipts.normalize.dates.finder import DateMention, find_dates, read_days
from tool_receipts.normalize.dates.meaning import Part, Prefer
from tool_receipts.normalize.dates.periods import Days

__all__ = ["DateMention", "Days", "Part", "Prefer", "find_dates", "read_days"]
