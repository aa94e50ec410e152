"""Each document's records, kept so that an unchanged file need not be read again.

An extract is compressed JSON Lines: what was left out of the document, then its entries.
"""

import hashlib
import zlib
from pathlib import Path

import orjson

from tool_receipts.documents.index_format import INDEX_FORMAT
from tool_receipts.runtime.whole_files import write_whole
from tool_receipts.version import __version__
from tool_receipts_local.indexing.extract import Entry

RECIPE = f"{INDEX_FORMAT} 7 {__version__}"
"""Raise the middle number when a reader changes: every file is then read again."""


class Extracts:
    def __init__(self, index: Path) -> None:
        self._folder = index / "extracts"
        self._folder.mkdir(exist_ok=True)

    @staticmethod
    def name_for(doc: str, sha256: str) -> str:
        """From all that the records depend on."""
        return hashlib.sha256(f"{RECIPE} {doc} {sha256}".encode()).hexdigest()

    def names(self) -> set[str]:
        return {path.name for path in self._folder.iterdir()}

    def lines(self, name: str) -> list[bytes]:
        """None if the extract is missing or damaged."""
        try:
            return zlib.decompress((self._folder / name).read_bytes()).split(b"\n")
        except (FileNotFoundError, zlib.error):
            return []

    def save(self, name: str, left_out: str, entries: list[Entry]) -> None:
        lines = (orjson.dumps([*entry[:3], orjson.dumps(entry.record, default=list).decode()]) for entry in entries)
        write_whole(self._folder / name, zlib.compress(b"\n".join([orjson.dumps(left_out), *lines]), 1))

    def keep_only(self, names: set[str]) -> None:
        for name in self.names() - names:
            (self._folder / name).unlink()
