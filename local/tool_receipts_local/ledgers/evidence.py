"""The evidence file: a zip of a readable schedule, the receipts, the keys and a seal over them all."""

import csv
import datetime as dt
import hashlib
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal, localcontext
from functools import cache
from pathlib import Path
from typing import Any, Literal, NotRequired
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as ZlibError

import orjson
from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from tool_receipts.app import App
from tool_receipts.evidence.verifying import VerificationError, verify
from tool_receipts.evidence.verifying.signatures import TrustedKeys, check_seal
from tool_receipts.schemas.answer import Seal
from tool_receipts.schemas.parsing import parse_saved_answer
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.schemas.request import MAX_VERIFY_BYTES
from tool_receipts_local.ledgers.conversion import ARITHMETIC, CONVERTED, Conversion, Quote, added_cells
from tool_receipts_local.ledgers.entries import Total
from tool_receipts_local.ledgers.files import Write, csv_writer
from tool_receipts_local.ledgers.rates import Fixings, Rate, Rates, minor_unit_of, par

EVIDENCE_FORMAT = 1
SCHEDULE, RECEIPTS, KEYS, STATEMENT, ABOUT = "schedule.csv", "receipts.jsonl", "keys.json", "seal.json", "README.txt"
_READ = ["line", "date", "amount", "currency"]


class Statement(TypedDict):
    kind: Literal["ledger"]
    format: int
    ledger: dict[str, str]
    """The `name` and `sha256` of the file that was converted."""
    to: str
    rate_kind: str
    at: str | None
    converted: int
    not_converted: int
    skipped: NotRequired[int]
    signs: NotRequired[str]
    """How debits and credits were signed."""
    totals: dict[str, dict[str, str]]
    files: dict[str, str]
    """The SHA-256 of each other file in the zip."""
    seal: Seal


def _digest(file: Any) -> str:
    with file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def schedule_writer(path: Path, conversion: Conversion, header: list[Any]) -> Iterator[Write]:
    with (
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        io.TextIOWrapper(archive.open(SCHEDULE, "w", force_zip64=True), "utf-8-sig", newline="") as file,
    ):
        write = csv_writer(file)
        write([[*_READ, *conversion.added, *(f"ledger: {heading}" for heading in header)]])
        yield write


def _as_sealed(totals: Mapping[str, Total]) -> dict[str, dict[str, str]]:
    return {code: {"amount": f"{it.amount:f}", "converted": f"{it.converted:f}"} for code, it in totals.items()}


def seal_evidence(path: Path, ledger: Path, app: App, conversion: Conversion, rates: Rates) -> None:
    summary = conversion.summary
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        archive.writestr(RECEIPTS, b"".join(orjson.dumps(receipt) + b"\n" for receipt in rates.receipts.values()))
        archive.writestr(KEYS, orjson.dumps(app.keys(), option=orjson.OPT_INDENT_2))
        archive.write(Path(__file__).with_name("about.txt"), ABOUT)
        statement = {
            "kind": "ledger",
            "format": EVIDENCE_FORMAT,
            "ledger": {"name": ledger.name, "sha256": _digest(ledger.open("rb"))},
            "to": rates.target,
            "rate_kind": rates.kind,
            "at": conversion.at and conversion.at.isoformat(),
            "converted": summary.converted,
            "not_converted": summary.not_converted,
            "skipped": summary.left_out + summary.texts,
            "signs": summary.signs,
            "totals": _as_sealed(summary.totals),
            "files": {name: _digest(archive.open(name)) for name in archive.namelist()},
        }
        sealed = statement | {"seal": app.pipeline.sealer.seal(statement, app.clock())}
        archive.writestr(STATEMENT, orjson.dumps(sealed, option=orjson.OPT_INDENT_2))


def verify_evidence(file: Any, keys: Any, now: dt.datetime) -> Statement:
    """Raises VerificationError. It trusts `keys`, and never those in the zip."""
    try:
        with ZipFile(file) as archive:
            statement = _statement(archive, keys)
            if sorted(archive.namelist()) != sorted([*statement["files"], STATEMENT]):
                raise VerificationError("a file has been added to the zip, or taken out")
            changed = [name for name, digest in statement["files"].items() if _digest(archive.open(name)) != digest]
            if RECEIPTS not in changed:
                receipts = list(map(orjson.loads, archive.open(RECEIPTS)))
                for receipt in receipts:
                    verify(receipt, keys, now)
                # Before the digests are judged, since this names the line.
                with localcontext(ARITHMETIC):
                    totals = _check_lines(archive, statement, {receipt["id"]: receipt for receipt in receipts})
    except (BadZipFile, ZlibError, KeyError, csv.Error, UnicodeError) as error:
        raise VerificationError(f"it is not a whole evidence file: {error}") from None
    if changed:
        raise VerificationError(f"{changed[0]} has been changed since it was sealed")
    if (_as_sealed(totals), sum(it.lines for it in totals.values())) != (statement["totals"], statement["converted"]):
        raise VerificationError("the sealed totals are not those of the lines")
    return statement


def _statement(archive: ZipFile, keys: Any) -> Statement:
    given = parse_saved_answer(archive.open(STATEMENT).read(MAX_VERIFY_BYTES + 1), name=STATEMENT)
    try:
        statement = TypeAdapter(Statement).validate_python(given)
    except ValidationError:
        raise VerificationError(f"{STATEMENT} is not a ledger's seal") from None
    if statement["format"] > EVIDENCE_FORMAT:
        raise VerificationError(f"it has format {statement['format']}, which needs a later verifier")
    check_seal(given, TrustedKeys(keys))
    return statement


def _check_lines(archive: ZipFile, statement: Statement, receipts: Mapping[str, Receipt]) -> dict[str, Total]:
    """Returns their totals."""
    totals: dict[str, Total] = defaultdict(Total)
    target, minor_unit = statement["to"], minor_unit_of(statement["to"])
    later = dt.date.fromisoformat(statement["at"]) if statement["at"] else None

    @cache
    def fixings(identifier: str, code: str) -> Fixings:
        return Fixings(receipts[identifier], code)

    @cache
    def rate(identifier: str, code: str, day: dt.date) -> Rate:
        if code == target:
            return par(day)
        params = receipts[identifier]["params"]
        is_for_it = {params["base"], params["quote"]} == {code, target} and (
            "date" not in params or params["date"] <= day.isoformat() <= params.get("end_date", params["date"])
        )
        if not (is_for_it and (found := fixings(identifier, code).on(day))):
            raise LookupError
        return found

    rows = csv.reader(io.TextIOWrapper(archive.open(SCHEDULE), "utf-8-sig", newline=""))
    for row in filter(lambda row: row[8:9] == [CONVERTED], rows):
        try:
            (_, date, amount, code), added = row[: len(_READ)], row[len(_READ) :]
            day = dt.date.fromisoformat(date)
            quote = Quote(day, code, rate(added[3], code, day), rate(added[8], code, later) if later else None)
            cells = added_cells(size := Decimal(amount), quote, minor_unit)
            expected = list(map(str, cells))
        except (LookupError, ValueError, ArithmeticError):
            expected = []
        if not expected or expected != added[: len(expected)]:
            raise VerificationError(f"line {row[0][:20]} is not what its receipt gives")
        total = totals[code]
        total.lines += 1
        total.amount += size
        total.converted += cells[2]
    return totals
