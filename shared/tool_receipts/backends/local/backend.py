"""A home folder, which holds the store, the keys and the document index."""

import datetime as dt
from contextlib import suppress
from pathlib import Path
from typing import get_args

from tool_receipts.backends import Backend
from tool_receipts.backends.local.keyring import FileSigner, Keyring
from tool_receipts.backends.local.log import local_telemetry
from tool_receipts.backends.local.sqlite_shelf import SqliteShelf
from tool_receipts.backends.local.sqlite_table import SqliteTable
from tool_receipts.backends.local.sweep_clock import time_to_sweep_by
from tool_receipts.errors import StoreError
from tool_receipts.evidence.signing import KeyFile, Use
from tool_receipts.runtime.table import Table
from tool_receipts.runtime.telemetry import Telemetry
from tool_receipts.schemas.settings import Settings


def home_folder(settings: Settings) -> Path:
    if settings.home:
        return Path(settings.home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tool-receipts")


class LocalBackend(Backend):
    is_deployed = False

    def __init__(self, settings: Settings, table: Table | None = None) -> None:
        self.home = home_folder(settings)
        self.table = table or SqliteTable(self.home / "store.sqlite3")
        self.shelf = self._shelf = SqliteShelf(self.home / "answers.sqlite3")
        self.invoker, self.documents, self.index_bucket = None, "embedded", None
        self._keyring = Keyring(self.home, local_telemetry("keys"), self._has_receipts)
        self._signers = {use: FileSigner(self._keyring, use) for use in get_args(Use)}

    @property
    def index(self) -> Path:
        return self.home / "index"

    def signer(self, use: Use) -> FileSigner:
        return self._signers[use]

    def public_keys(self) -> KeyFile:
        return self._keyring.public_keys()

    def receipt_key_names(self) -> set[str]:
        return {key["id"] for key in self.public_keys()["keys"] if key["use"] == "receipt"}

    def telemetry(self, service: str) -> Telemetry:
        return local_telemetry(service)

    def _has_receipts(self) -> bool:
        with suppress(StoreError):
            return isinstance(self.table, SqliteTable) and self.table.holds("receipt#")
        return False

    def sweep(self, now: dt.datetime) -> None:
        if isinstance(self.table, SqliteTable):
            with suppress(StoreError):
                if before := time_to_sweep_by(self.table, int(now.timestamp())):
                    self.table.sweep(before)
                    self._shelf.sweep(before)
