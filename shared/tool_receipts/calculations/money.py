"""Operations on money and exchange rates."""

from tool_receipts.calculations.quantity import Operation

OPERATIONS: dict[str, Operation] = {}
