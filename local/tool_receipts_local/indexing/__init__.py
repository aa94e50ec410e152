"""Builds the document index, and publishes it."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import track

from tool_receipts.documents.index_format import POINTER, S3_PREFIX, VERSIONS, IndexFormatError, pointer_to, version_in
from tool_receipts.errors import RequestError
from tool_receipts.runtime import aws

_UPLOAD_SECONDS = 60.0


def _printable(name: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in name)


def run_index(folder: Path, index: Path) -> None:
    try:
        from tool_receipts_local.indexing.builder import build
    except ModuleNotFoundError as error:
        raise RequestError(f'indexing needs {error.name}: in a clone, run pip install ".[documents]"') from None
    errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    progress = partial(track, description="Reading", console=errors, transient=True, disable=not errors.is_terminal)
    try:
        report = build(folder, index, progress)
    except OSError as error:
        raise RequestError(f"cannot write the index in {index}: {error.strerror}") from None
    for doc, reason in report.unreadable.items():
        errors.print(f"Could not read {_printable(doc)}: {reason}.")
    for doc, left_out in report.in_part.items():
        errors.print(f"Read only part of {_printable(doc)}: {left_out}.")
    if not report.records:
        raise RequestError(f"{folder} has no document that can be read, so the index was left as it was")
    files = report.read + report.unchanged
    print(
        f"Indexed {files:,} file{'s' * (files != 1)} ({report.read:,} read, {report.unchanged:,} unchanged, "
        f"{len(report.unreadable):,} left out): {report.records['passages']:,} passages, "
        f"{report.records['rows']:,} rows of figures."
    )


def publish(index: Path, bucket: str) -> None:
    """The pointer goes last, so the function never sees half an index."""
    try:
        version = version_in((index / POINTER).read_bytes())
    except (OSError, IndexFormatError):
        raise RequestError("there is no index to publish; run `tool-receipts index FOLDER` first") from None
    with tempfile.TemporaryDirectory() as scratch:
        archive = Path(shutil.make_archive(f"{scratch}/{version}", "zip", index / VERSIONS / version))
        try:
            s3 = aws.client("s3", timeout=_UPLOAD_SECONDS)
            with archive.open("rb") as body:
                s3.put_object(Bucket=bucket, Key=S3_PREFIX + archive.name, Body=body)
            s3.put_object(Bucket=bucket, Key=S3_PREFIX + POINTER, Body=pointer_to(version))
        except aws.errors() as error:
            raise RequestError(f"cannot publish to the bucket {bucket}: {aws.error_code(error)}") from None
    print(f"Published version {version} to s3://{bucket}/{S3_PREFIX}")
