"""From a question to a plan: rules first, a small classifier when they are unsure, then an optional LLM."""

from tool_receipts.understanding.conversation import is_never_for_a_tool
from tool_receipts.understanding.plans import Consult, understand
from tool_receipts.understanding.reader import Reader

__all__ = ["Consult", "Reader", "is_never_for_a_tool", "understand"]
