"""From a question to a plan: rules first, a small classifier when they are unsure, then an optional LLM."""

from tool_receipts.understanding.plans import Consult, understand
from tool_receipts.understanding.reader import Reader

__all__ = ["Consult", "Reader", "understand"]
