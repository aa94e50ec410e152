"""From a question to a plan: rules first, a small classifier when they are unsure, then an optional LLM."""

from tool_receipts_router.understanding.planning import Consult, understand

__all__ = ["Consult", "understand"]
