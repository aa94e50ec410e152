"""What the router and a tool's function are given to work with."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, Protocol

from tool_receipts.runtime.clock import Clock
from tool_receipts.runtime.http import Http
from tool_receipts.runtime.invoker import Invoker
from tool_receipts.runtime.shelf import Shelf
from tool_receipts.runtime.table import Table
from tool_receipts.runtime.telemetry import Telemetry
from tool_receipts.schemas.settings import Settings

Retriever = Callable[[dict[str, Any]], Mapping[str, Any]]
"""A user's own document channel, from its query to its reply."""


class Signer(Protocol):
    @property
    def name(self) -> str:
        """Tells the key from any other, with no round trip."""

    @property
    def public_key(self) -> bytes: ...

    def sign(self, message: bytes) -> bytes: ...


class RouterPorts(NamedTuple):
    settings: Settings
    clock: Clock
    table: Table
    shelf: Shelf
    invoker: Invoker
    seal_authority: Signer
    """Certifies the router's short-lived keys. The router has no key that can sign a receipt."""
    trusted_keys: Callable[[], Collection[str]]
    """The names of the receipt keys that verifiers are given."""
    http: Http
    telemetry: Telemetry
    documents: Retriever | str
    """The document channel, or the setting that names it."""


class ToolPorts(NamedTuple):
    settings: Settings
    clock: Clock
    table: Table
    signer: Signer
    http: Http
    telemetry: Telemetry
