"""The index that is in use: a local folder's, or a copy of the one in S3."""

import io
import shutil
import time
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import orjson
import tantivy

from tool_receipts.documents.index_format import (
    DAMAGED,
    POINTER,
    S3_PREFIX,
    VERSIONS,
    IndexFormatError,
    Part,
    schema,
    version_in,
)
from tool_receipts.runtime import aws

_SECONDS_BETWEEN_CHECKS = 60
_FAVOUR = 4.0
_DOWNLOAD_SECONDS = 5.0


class Shelf:
    """One part of the index."""

    def __init__(self, folder: Path, part: Part) -> None:
        try:
            index = tantivy.Index.open(str(folder / part))
            index.config_reader("manual")
            self._searcher = index.searcher()
        except ValueError:
            raise IndexFormatError(DAMAGED) from None
        self.size = self._searcher.num_docs

    def count(self, term: str) -> int:
        return self._searcher.doc_freq("terms", term)

    def search(
        self, terms: Iterable[str], about: Iterable[str], limit: int, *, favouring: Iterable[str] = ()
    ) -> list[tuple[float, Any]]:
        """The best records by BM25. Each has one of `terms`, while `about` and `favouring` only help to rank them."""
        favoured = tantivy.Query.const_score_query(_any_of("about", favouring), _FAVOUR)
        wanted = [
            (tantivy.Occur.Must, _any_of("terms", terms)),
            (tantivy.Occur.Should, _any_of("about", about)),
            (tantivy.Occur.Should, favoured),
        ]
        return self._best(tantivy.Query.boolean_query(wanted), limit)

    def record(self, term: str) -> Any:
        """The one that has a term, or None."""
        return next((record for _, record in self._best(_any_of("terms", [term]), 1)), None)

    def first(self, limit: int) -> list[Any]:
        return [record for _, record in self._best(tantivy.Query.all_query(), limit)]

    def _best(self, query: tantivy.Query, limit: int) -> list[tuple[float, Any]]:
        try:
            hits = self._searcher.search(query, limit, count=False).hits
            return [(score, orjson.loads(self._searcher.doc(address)["record"][0])) for score, address in hits]
        except ValueError:
            raise IndexFormatError(DAMAGED) from None


def _any_of(field: str, terms: Iterable[str]) -> tantivy.Query:
    queries = (tantivy.Query.term_query(schema(), field, term, "freq") for term in dict.fromkeys(terms))
    return tantivy.Query.boolean_query([(tantivy.Occur.Should, query) for query in queries])


class Index:
    def __init__(self, folder: Path) -> None:
        self.version = folder.name
        self.passages, self.rows = Shelf(folder, "passages"), Shelf(folder, "rows")
        self.blocks = Shelf(folder, "blocks") if (folder / "blocks").exists() else None


class LocalIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: Index | None = None

    def current(self) -> Index | None:
        try:
            version = version_in((self._folder / POINTER).read_bytes())
        except FileNotFoundError:
            return None
        if self._open is None or self._open.version != version:
            self._open = Index(self._folder / VERSIONS / version)
        return self._open


class Mirror:
    """Keeps a folder in step with the bucket."""

    def __init__(self, bucket: str, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._bucket, self._folder, self._clock = bucket, folder, clock
        self._next_check = 0.0

    def refresh(self) -> None:
        """If S3 fails, the copy in hand is used until the next check. With no copy, the failure is raised."""
        if self._clock() < self._next_check:
            return
        pointer = None
        try:
            self._download(pointer := self._get(POINTER))
        except aws.errors() as error:
            # Only a missing pointer means that nothing is published. A missing version has just been replaced.
            if not pointer and aws.error_code(error) == "NoSuchKey" and not (self._folder / POINTER).exists():
                return
            if not (self._folder / POINTER).exists():
                raise
        self._next_check = self._clock() + _SECONDS_BETWEEN_CHECKS

    def _get(self, name: str) -> bytes:
        s3 = aws.client("s3", timeout=_DOWNLOAD_SECONDS)
        content: bytes = s3.get_object(Bucket=self._bucket, Key=S3_PREFIX + name)["Body"].read()
        return content

    def _download(self, pointer: bytes) -> None:
        own = self._folder / POINTER
        if own.exists() and own.read_bytes() == pointer:
            return
        version = version_in(pointer)
        with zipfile.ZipFile(io.BytesIO(self._get(f"{version}.zip"))) as archive:
            archive.extractall(self._folder / VERSIONS / version)
        own.write_bytes(pointer)
        for old in (self._folder / VERSIONS).iterdir():
            if old.name != version:
                shutil.rmtree(old)
