"""Operations on weather measurements."""

from tool_receipts.calculations.quantity import Operation

OPERATIONS: dict[str, Operation] = {}
