"""What the modules in a tool's folder provide. (`binding` follows `reading.binder.Binder`.)"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel

from tool_receipts.asker import Asker
from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.schemas.plan import Call


class Result(NamedTuple):
    call: Evidence
    receipt: Evidence


class Params(Protocol):
    """`params.py`"""

    Arguments: type[BaseModel]
    """What a structured call may say. Its JSON schema is the tool's in OpenAPI and MCP."""

    def to_call(self, arguments: Any, asker: Asker) -> Call:
        """Normalises validated Arguments into the call that a question would have made."""
        ...


class Wording(Protocol):
    """`wording.py`"""

    def say(self, sheet: Sheet, results: Sequence[Result]) -> None:
        """Writes the answer to all of this tool's calls that got a receipt. Notices and sources are added after."""
        ...

    def subject(self, sheet: Sheet, call: Evidence) -> str:
        """Names a call that failed beside others that did not: "USD/CNY", "the weather in Paris"."""
        ...
