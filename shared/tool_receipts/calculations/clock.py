"""Operations on times and trading hours."""

from tool_receipts.calculations.quantity import Operation

OPERATIONS: dict[str, Operation] = {}
