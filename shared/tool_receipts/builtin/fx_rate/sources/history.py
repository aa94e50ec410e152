"""The ECB's history, compiled into the package by `scripts.data.ecb_history`.

It is a zip file, so a question unpacks only its own currencies. Each has a line for every calendar day from the first.
"""

import datetime as dt
import io
import json
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from tool_receipts.builtin.fx_rate.params import Params
from tool_receipts.builtin.fx_rate.sources import ecb, series
from tool_receipts.builtin.fx_rate.sources.dated import window
from tool_receipts.builtin.fx_rate.sources.rows import Row, no_rate
from tool_receipts.builtin.fx_rate.sources.schedules import DAY, SETTLED_TTL
from tool_receipts.evidence.canonical import digest
from tool_receipts.tools.sources import BundledProvider, Projection, Snapshot

ARCHIVE = Path(__file__).parents[1] / "data" / "ecb_history.zip"
ABOUT = "about.json"
FORMAT = 1


class Bundle(NamedTuple):
    archive: ZipFile
    digest: str
    first_day: dt.date
    last_day: dt.date
    current: frozenset[str]
    """The currencies of its last day, with the euro."""
    ever: frozenset[str]


@cache
def bundle() -> Bundle:
    content = ARCHIVE.read_bytes()
    archive = ZipFile(io.BytesIO(content))
    about = json.loads(archive.read(ABOUT))
    first_day, last_day = map(dt.date.fromisoformat, (about["first_day"], about["last_day"]))
    current = frozenset(["EUR", *about["current"]])
    return Bundle(archive, digest(content), first_day, last_day, current, current | set(archive.namelist()) - {ABOUT})


@lru_cache(maxsize=8)
def _rates(code: str) -> list[str]:
    archive = bundle().archive
    return archive.read(code).decode().split("\n") if code in archive.namelist() else []


def _rows(code: str, start: dt.date, end: dt.date) -> list[Row]:
    rates, first_day, label = _rates(code), bundle().first_day, f"EUR/{code}"
    offsets = range(max(0, (start - first_day).days), min(len(rates), (end - first_day).days + 1))
    return [Row(first_day + offset * DAY, label, rates[offset]) for offset in offsets if rates[offset]]


class EcbHistory(BundledProvider[Params]):
    key = "ecb-history"
    credit = ecb.CREDIT

    def open(self, now: dt.datetime) -> Snapshot:
        return Snapshot(f"bundled:ecb-history@{bundle().last_day}", b"", bundle().digest, now, now + SETTLED_TTL)

    def project(self, snapshot: Snapshot, params: Params) -> Projection:
        if params.last_day is None or params.last_day > bundle().last_day:
            raise no_rate(params)
        rows = [row for code in (params.base, params.quote) for row in _rows(code, *window(params))]
        try:
            return series.ECB.read(rows, params, snapshot.fetched_at)
        except series.MissingDaysError:
            # The ECB did not quote the currency then, which is no fault.
            raise no_rate(params) from None
