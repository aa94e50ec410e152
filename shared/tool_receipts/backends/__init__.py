"""Where an App keeps its receipts and keys, and runs its functions: on AWS, or on this machine."""

import datetime as dt
from pathlib import Path
from typing import Protocol

from tool_receipts.evidence.signing import KeyFile, Use
from tool_receipts.runtime.invoker import Invoker
from tool_receipts.runtime.ports import Signer
from tool_receipts.runtime.shelf import Shelf
from tool_receipts.runtime.table import Table
from tool_receipts.runtime.telemetry import Telemetry


class Backend(Protocol):
    table: Table
    shelf: Shelf
    invoker: Invoker | None
    """None runs the functions in the App's own process."""
    documents: str
    """The document channel when no setting names one."""
    index_bucket: str | None
    """Where the document index is copied from."""
    is_deployed: bool
    """Deployed, an HTTP caller must be known to the gateway or hold the token."""

    @property
    def index(self) -> Path: ...

    def signer(self, use: Use) -> Signer: ...

    def public_keys(self) -> KeyFile: ...

    def receipt_key_names(self) -> set[str]: ...

    def telemetry(self, service: str) -> Telemetry: ...

    def sweep(self, now: dt.datetime) -> None:
        """Deletes the items that are past their retention."""
