"""Converts a small ledger in the current folder, and reads what was sealed."""

import json
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

from typer.testing import CliRunner

from tool_receipts_local.cli import app as command

PLAIN = "Date,Description,Currency,Amount\n2025-06-03,Hotel,USD,100.00\n2025-06-04,Taxi,USD,20.00\n"


def convert(content, *options, name="in.csv"):
    if content:
        Path(name).write_text(content, "utf-8")
    words = ["convert", name, "--to", "CNY", "--out", "out.csv", "--evidence", "evidence.zip", *options]
    return CliRunner().invoke(command, words)


def verify():
    return CliRunner().invoke(command, ["verify", "evidence.zip"])


def seal():
    with ZipFile("evidence.zip") as archive:
        return json.loads(archive.read("seal.json"))


def sealed():
    """The amounts by currency, once they have verified."""
    assert verify().exit_code == 0
    return {code: Decimal(total["amount"]) for code, total in seal()["totals"].items()}


def two_lines(headings, *cells):
    return f"Date,Currency,{headings}\n" + "".join(f"2025-06-03,USD,{each}\n" for each in cells)
