"""The whole stack in one process: the deployed code on SQLite and key files."""

import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from tool_receipts.errors import RequestError, StoreError
from tool_receipts.runtime.clock import Clock, utc_now
from tool_receipts.runtime.http import Http, Urllib3Http
from tool_receipts.runtime.settings import Settings
from tool_receipts.store.table import Table
from tool_receipts.tools.catalogue import TOOLS
from tool_receipts_local.keyring import Keyring
from tool_receipts_local.logs import local_telemetry
from tool_receipts_local.sqlite_table import SqliteTable
from tool_receipts_router.invoking import InvokeError
from tool_receipts_router.ports import RouterPorts
from tool_receipts_router.router import Router

if TYPE_CHECKING:
    from tool_receipts.runtime.provider import Service
    from tool_receipts.runtime.tool_function import Handler

FUNCTIONS = ("router", *TOOLS, "documents")
_TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class LocalContext:
    aws_request_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    started: float = field(default_factory=time.monotonic)
    client_context: Any = None

    def get_remaining_time_in_millis(self) -> int:
        return int((self.started + _TIMEOUT_SECONDS - time.monotonic()) * 1000)


def home_folder(settings: Settings) -> Path:
    if settings.home:
        return Path(settings.home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tool-receipts")


def service_of(tool: str) -> "Service[Any]":
    service: Service[Any] = import_module(f"tool_receipts_{tool}.handler").SERVICE
    return service


class LocalStack:
    def __init__(
        self, settings: Settings, *, clock: Clock = utc_now, http: Http | None = None, table: Table | None = None
    ) -> None:
        self.settings = settings = settings.model_copy(update={"documents": settings.documents or "embedded"})
        self.clock = clock
        self.home = home_folder(settings)
        self.index = self.home / "index"
        self.http = http or Urllib3Http(settings)
        self.table = table or SqliteTable(self.home / "store.sqlite3")
        self.keyring = Keyring(self.home / "keys")
        self._functions: dict[str, Handler] = {}
        self._starting = threading.Lock()

    @cached_property
    def router(self) -> Router:
        ports = RouterPorts(
            settings=self.settings,
            clock=self.clock,
            table=self.table,
            invoker=self.invoke,
            seal_authority=self.keyring.signers["seal"],
            public_keys=self.keyring.public_keys,
            http=self.http,
            telemetry=local_telemetry("router"),
        )
        return Router(ports)

    def invoke(self, function: str, event: Any, context: LocalContext | None = None) -> Any:
        """As Lambda would: only JSON goes in, and only JSON comes out."""
        if function not in FUNCTIONS:
            raise InvokeError(f"no local function {function}")
        try:
            payload = orjson.dumps(event)
        except orjson.JSONEncodeError as error:
            raise RequestError(f"the event cannot be sent as JSON: {error}") from None
        return orjson.loads(orjson.dumps(self._function(function)(orjson.loads(payload), context or LocalContext())))

    def _function(self, name: str) -> "Handler":
        with self._starting:
            if name not in self._functions:
                self._functions[name] = self._start(name)
            return self._functions[name]

    def _start(self, name: str) -> "Handler":
        if name == "documents":
            from tool_receipts_documents.handler import DocumentsFunction

            return DocumentsFunction(self.index, local_telemetry("documents"))
        return self.router if name == "router" else self._start_tool(name)

    def _start_tool(self, name: str) -> "Handler":
        from tool_receipts.runtime.tool_function import ToolFunction, ToolPorts

        if isinstance(self.table, SqliteTable):
            with suppress(StoreError):
                self.table.sweep(self.clock().timestamp())
        signer = self.keyring.signers["receipt"]
        ports = ToolPorts(self.settings, self.clock, self.table, signer, self.http, local_telemetry(name))
        return ToolFunction(service_of(name), ports)
