"""Builds a new version of the index beside the one in use, then switches to it in one step."""

import hashlib
import shutil
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.metadata import version as package_version
from pathlib import Path
from typing import get_args

import orjson
import tantivy
from filelock import FileLock

from tool_receipts.documents.index_format import INDEX_FORMAT, POINTER, VERSIONS, Part, pointer_to, schema
from tool_receipts.errors import RequestError
from tool_receipts_local.indexing.extract import entries_of
from tool_receipts_local.indexing.readers import READERS
from tool_receipts_local.indexing.readers.blocks import UnreadableError

_EXTRACTS = "extracts"
_EXTRACT_FORMAT = 2
_WRITER_BYTES = 64_000_000
_VERSIONS_KEPT = 2
"""A reader may have read the pointer just before it moved."""


@dataclass
class Report:
    read: int = 0
    unchanged: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)
    """Each file that was left out, and why."""
    in_part: dict[str, str] = field(default_factory=dict)
    """Each file of which something was left out, and what."""
    records: Counter[str] = field(default_factory=Counter)


def _files(folder: Path, index: Path) -> list[Path]:
    """Without hidden files, the lock files of Office, or the index itself."""
    own = index.resolve()
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
        and own not in path.resolve().parents
    ]


def _extract(path: Path, doc: str, extracts: Path, report: Report) -> Path:
    """The file that holds a document's records, named by all that they depend on."""
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        raise UnreadableError("its kind is not one of Markdown, text, HTML, PDF, docx, xlsx and CSV")
    if path.stat().st_size > reader.max_megabytes << 20:
        raise UnreadableError(f"it is over the limit of {reader.max_megabytes} MB")
    content = path.read_bytes()
    recipe = f"{INDEX_FORMAT} {_EXTRACT_FORMAT} {package_version('tool-receipts')} {doc}\n"
    extract = extracts / hashlib.sha256(recipe.encode() + content).hexdigest()
    if saved := _lines_in(extract):
        report.unchanged += 1
        left_out = orjson.loads(saved[0])
    else:
        entries, left_out = entries_of(doc, reader.read(content)), reader.left_out(content)
        if not entries:
            raise UnreadableError("it has no text")
        lines = (orjson.dumps([*entry[:3], orjson.dumps(entry.record, default=list).decode()]) for entry in entries)
        _replace(extract, zlib.compress(b"\n".join([orjson.dumps(left_out), *lines]), 1))
        report.read += 1
    if left_out:
        report.in_part[doc] = left_out
    return extract


def _lines_in(extract: Path) -> list[bytes]:
    """What was left out of the document, then its records. None of them if the file is missing or damaged."""
    try:
        return zlib.decompress(extract.read_bytes()).split(b"\n")
    except (FileNotFoundError, zlib.error):
        return []


def _replace(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".new")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def _write_version(extracts: list[Path], target: Path, report: Report) -> None:
    writers = {}
    for part in get_args(Part):
        (target / part).mkdir()
        writers[part] = tantivy.Index(schema(), str(target / part)).writer(_WRITER_BYTES, num_threads=1)
    for extract in extracts:
        for line in _lines_in(extract)[1:]:
            part, terms, about, record = orjson.loads(line)
            document = tantivy.Document(terms=terms, about=about)
            document.add_bytes("record", record.encode())
            writers[part].add_document(document)
            report.records[part] += 1
    for writer in writers.values():
        writer.commit()
        writer.wait_merging_threads()


def _install(extracts: list[Path], index: Path, report: Report) -> None:
    versions = index / VERSIONS
    target = Path(tempfile.mkdtemp(prefix="unfinished-", dir=versions))
    _write_version(extracts, target, report)
    # tantivy names its files at random, so the name is new each time, and a damaged version is never reused.
    version = hashlib.sha256((target / "passages/meta.json").read_bytes() + target.name.encode()).hexdigest()[:20]
    target.rename(versions / version)
    _replace(index / POINTER, pointer_to(version))
    finished = sorted(versions.glob("[0-9a-f]*"), key=lambda path: (path.name == version, path.stat().st_mtime_ns))
    for old in {*versions.iterdir()} - {*finished[-_VERSIONS_KEPT:]}:
        shutil.rmtree(old, ignore_errors=True)
    for old in {*(index / _EXTRACTS).iterdir()} - {*extracts}:
        old.unlink()


def _reason(error: Exception) -> str:
    if isinstance(error, UnreadableError):
        return str(error)
    return (
        str(error.strerror).lower()
        if isinstance(error, OSError) and error.strerror
        else f"it is damaged ({type(error).__name__})"
    )


def build(folder: Path, index: Path, track: Callable[[list[Path]], Iterable[Path]] = iter) -> Report:
    """Leaves the index as it was if no file can be read."""
    if not folder.is_dir():
        raise RequestError(f"{folder} is not a folder")
    for name in (VERSIONS, _EXTRACTS):
        (index / name).mkdir(parents=True, exist_ok=True)
    report, extracts = Report(), []
    with FileLock(index / "lock"):
        for path in track(_files(folder, index)):
            doc = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            try:
                extracts.append(_extract(path, doc, index / _EXTRACTS, report))
            except Exception as error:  # Each library has its own ways to fail, and one file must not stop the rest.
                report.unreadable[doc] = _reason(error)
        if extracts:
            _install(extracts, index, report)
    return report
