"""The router's side of the document channel."""

from tool_receipts.compose import notices
from tool_receipts_router.answering import Answering
from tool_receipts_router.ports import RouterPorts


class DocumentChannel:
    def __init__(self, ports: RouterPorts) -> None:
        self._ports = ports

    def answer(self, answering: Answering) -> None:
        """Answers a ready plan whose route is text, table or mixed."""
        answering.statuses.add("not_found")
        answering.sheet.say(*notices.NOT_FOUND)
