"""Adds folders to the index and removes them. Each change is a new version, switched to in one step."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import orjson
from filelock import FileLock

from tool_receipts.documents.index_format import POINTER, pointer_to
from tool_receipts.errors import RequestError
from tool_receipts.runtime.whole_files import write_whole
from tool_receipts_local.indexing import catalogue, versions
from tool_receipts_local.indexing.catalogue import UNKNOWN_FOLDER, Catalogue, Folder
from tool_receipts_local.indexing.extract import entries_of
from tool_receipts_local.indexing.extracts import RECIPE, Extracts
from tool_receipts_local.indexing.files import doc_name, files_in
from tool_receipts_local.indexing.readers import reader_for, reason_for
from tool_receipts_local.office import UnreadableError

Track = Callable[[list[Path]], Iterable[Path]]


@dataclass
class Report:
    read: int = 0
    unchanged: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)
    """Each file or folder that was left out, and why."""
    in_part: dict[str, str] = field(default_factory=dict)
    """Each file of which something was left out, and what."""
    notices: list[str] = field(default_factory=list)
    records: Counter[str] = field(default_factory=Counter)
    """In the whole index. Empty if the index was left as it was."""
    folders: int = 0


class _Change:
    def __init__(self, index: Path, track: Track) -> None:
        self._index, self._track, self._extracts = index, track, Extracts(index)
        self.report = Report()
        found = catalogue.load(index)
        if found is None:
            self.report.notices.append("The list of indexed folders was damaged: index any other folder again")
        self._catalogue = found or Catalogue()
        self.folders = self._catalogue.folders

    def _extract(self, path: Path, doc: str) -> str | None:
        try:
            reader, content = reader_for(path), path.read_bytes()
            sha256 = hashlib.sha256(content).hexdigest()
            name, entries = Extracts.name_for(doc, sha256), []
            if saved := self._extracts.lines(name):
                left_out = orjson.loads(saved[0])
            else:
                reading = reader.read(content)
                entries, left_out = entries_of(doc, reading, sha256), reading.left_out
                if not entries:
                    raise UnreadableError("it has no text" + f" ({left_out})" * bool(left_out))
        except Exception as error:  # Each library has its own ways to fail, and one file must not stop the rest.
            self.report.unreadable[doc] = reason_for(error)
            return None
        if entries:
            self._extracts.save(name, left_out, entries)
        self.report.read += bool(entries)
        self.report.unchanged += not entries
        if left_out:
            self.report.in_part[doc] = left_out
        return name

    def read(self, folder: Path) -> bool:
        """False, with the folder left as it was, if none of its files can be read."""
        files, passed_over = files_in(folder, self._index)
        self.report.unreadable |= {doc_name(path, folder): reason for path, reason in passed_over.items()}
        docs = ((path, doc_name(path, folder)) for path in self._track(files))
        extracts = {doc: name for path, doc in docs if (name := self._extract(path, doc))}
        if extracts:
            self.folders[_key(folder)] = Folder(recipe=RECIPE, extracts=extracts)
        return bool(extracts)

    def settle_unknown_folder(self, folder: Path) -> None:
        """The folder that 0.1.0 indexed is recognised by having most of its files."""
        if older := self.folders.get(UNKNOWN_FOLDER):
            shared = older.extracts.keys() & self.folders[_key(folder)].extracts.keys()
            if 2 * len(shared) >= len(older.extracts):
                del self.folders[UNKNOWN_FOLDER]
                self.report.notices.append(
                    f"{folder} replaces what version 0.1.0 indexed. If that was another folder, index it again"
                )
                if gone := sorted(older.extracts.keys() - shared):
                    self.report.notices.append(f"No longer indexed, as {folder} lacks them: {', '.join(gone)}")
            else:
                self.report.notices.append(
                    "The documents that version 0.1.0 indexed are kept as it read them. "
                    f"Index their folder again, or drop them with --remove '{UNKNOWN_FOLDER}'"
                )

    def _refresh_outdated(self) -> None:
        for path, folder in list(self.folders.items()):
            is_sound = folder.recipe == RECIPE and all(map(self._extracts.lines, folder.extracts.values()))
            if not is_sound and path != UNKNOWN_FOLDER and not (Path(path).is_dir() and self.read(Path(path))):
                self.report.notices.append(f"{path} needs reading again, but has no document that can be read now")

    def install(self, *, keep_previous: bool) -> None:
        self._refresh_outdated()
        names = self._catalogue.extracts()
        lines = (line for name in names for line in self._extracts.lines(name)[1:])
        version, self.report.records = versions.write_version(self._index, lines)
        self._catalogue.save(self._index)
        write_whole(self._index / POINTER, pointer_to(version))
        versions.sweep(self._index, version, keep_previous=keep_previous)
        self._extracts.keep_only(set(names))
        self.report.folders = len(self.folders)
        for path in self._index.rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)


def _key(folder: Path) -> str:
    return str(folder.resolve()).encode(errors="replace").decode()


@contextmanager
def _changing(index: Path, track: Track) -> Iterator[_Change]:
    # The index holds the documents' text, so it is no more open to others than their owner may have left them.
    index.parent.mkdir(0o700, parents=True, exist_ok=True)
    index.mkdir(0o700, exist_ok=True)
    index.chmod(0o700)
    with FileLock(index / "lock", mode=0o600):
        yield _Change(index, track)


def build(folder: Path, index: Path, track: Track = iter, *, alone: bool = False) -> Report:
    """Adds the folder or brings it up to date; `alone` drops the others. With no readable file, nothing changes."""
    if not folder.is_dir():
        raise RequestError(f"{folder} is not a folder")
    with _changing(index, track) as change:
        for other in list(change.folders):
            if alone or _is_read_within(Path(other), folder.resolve()):
                del change.folders[other]
            elif _is_read_within(folder.resolve(), Path(other)):
                change.report.notices.append(f"{folder} is part of {other}, which is brought up to date")
                folder = Path(other)
        if change.read(folder):
            change.settle_unknown_folder(folder)
            change.install(keep_previous=not alone)
        return change.report


def _is_read_within(inner: Path, outer: Path) -> bool:
    return outer in inner.parents and not any(part.startswith(".") for part in inner.relative_to(outer).parts)


def remove(folder: Path, index: Path, track: Track = iter) -> Report:
    """The folder need not exist any more."""
    with _changing(index, track) as change:
        if not change.folders.pop(UNKNOWN_FOLDER if str(folder) == UNKNOWN_FOLDER else _key(folder), None):
            raise RequestError(f"{folder} is not one of the indexed folders, which `index --list` shows")
        change.install(keep_previous=False)
        return change.report
