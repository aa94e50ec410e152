"""What is said back about a reading: what it assumed, or what it must ask."""

from typing import Any

from tool_receipts.asker import Asker
from tool_receipts.messages import Messages
from tool_receipts.reading.sums.reader import Sum
from tool_receipts.schemas.plan import Call, clarify

MESSAGES = Messages(__file__)


def assumptions(found: Sum, asker: Asker) -> list[str]:
    return [asker.phrase(MESSAGES[note]) for note in found.notes]


def question_back(tool: str, params: dict[str, Any], found: Sum, asker: Asker) -> Call:
    return clarify(tool, params, ["formula"], asker.phrase(MESSAGES[found.doubt], words=found.unread))
