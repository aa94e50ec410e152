"""convert."""

import datetime as dt
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tool_receipts_local.cli.common import local_app

if TYPE_CHECKING:
    from tool_receipts_local.ledgers.conversion import Summary

commands = typer.Typer()

Heading = Annotated[str | None, typer.Option(metavar="HEADING", help="Its column, where the heading does not tell.")]


@commands.command()
def convert(
    file: Annotated[Path, typer.Argument(metavar="LEDGER", exists=True, dir_okay=False, help="CSV or xlsx.")],
    to: Annotated[str, typer.Option(metavar="CODE", help="The currency to convert into.")],
    out: Annotated[Path, typer.Option(metavar="FILE", dir_okay=False, help="CSV, or xlsx by its suffix.")],
    date: Heading = None,
    amount: Heading = None,
    currency: Heading = None,
    direction: Annotated[str | None, typer.Option(metavar="HEADING", help="The column of debit or credit.")] = None,
    signed: Annotated[
        bool | None, typer.Option("--signed/--unsigned", help="Whether debits and credits have their signs already.")
    ] = None,
    held: Annotated[str, typer.Option("--from", metavar="CODE", help="The currency of lines that name none.")] = "",
    kind: Annotated[str, typer.Option(help="reference, central_parity, or a rate of your own.")] = "reference",
    at: Annotated[
        dt.datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Also value each line on this day, with the gain."),
    ] = None,
    evidence: Annotated[
        Path | None, typer.Option(metavar="FILE.zip", dir_okay=False, help="Write what an auditor needs.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="Of a workbook that has several.")] = None,
    date_order: Annotated[Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="For 01/02/26.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, typer.Option(help="For 1.234.")] = None,
) -> None:
    """Convert a ledger, each line at its own day's rate. Exits 1 if any line was not converted."""
    from tool_receipts.errors import RequestError
    from tool_receipts.runtime.whole_files import whole_file
    from tool_receipts_local.ledgers.cells import Cells, currency_named
    from tool_receipts_local.ledgers.columns import find_columns
    from tool_receipts_local.ledgers.conversion import Conversion
    from tool_receipts_local.ledgers.files import open_ledger, row_writer
    from tool_receipts_local.ledgers.rates import LineError, Rates
    from tool_receipts_local.ledgers.sides import Sides

    _refuse_to_overwrite(file, out, evidence)
    try:
        target, held = currency_named(to), held and currency_named(held)
    except LineError as error:
        raise RequestError(f"{error}: give an ISO 4217 code, such as USD") from None
    app, ledger = local_app(), open_ledger(file, sheet)
    columns = find_columns(ledger.rows(), {"date": date, "amount": amount, "currency": currency})
    cells, rates = Cells(ledger, columns, date_order, decimal), Rates(app, target, kind)
    sides = Sides(columns, cells, direction, signed=signed)
    conversion = Conversion(ledger, columns, cells, sides, rates, held=held, at=at.date() if at else None)
    with ExitStack() as files:
        write = files.enter_context(row_writer(files.enter_context(whole_file(out)), with_bom=ledger.needs_bom))
        if evidence:
            from tool_receipts_local.ledgers.evidence import schedule_writer, seal_evidence

            draft = files.enter_context(whole_file(evidence))
            with schedule_writer(draft, conversion, columns.headings) as schedule:
                conversion.run(write, schedule, _show_progress)
            seal_evidence(draft, file, app, conversion, rates)
        else:
            conversion.run(write, None, _show_progress)
    _show_summary(conversion.summary, target, conversion.at)
    raise typer.Exit(1 if conversion.summary.not_converted else 0)


def _refuse_to_overwrite(ledger: Path, out: Path, evidence: Path | None) -> None:
    for option, path in (("--out", out), ("--evidence", evidence)):
        if path and path.exists() and path.samefile(ledger):
            raise typer.BadParameter("that is the ledger itself, which is never overwritten", param_hint=option)
        if path and path.exists() and not path.is_file():
            raise typer.BadParameter("that is no ordinary file", param_hint=option)
        if path and not path.parent.is_dir():
            raise typer.BadParameter(f"there is no folder {path.parent}", param_hint=option)
    if evidence and evidence.resolve() == out.resolve():
        raise typer.BadParameter("it must differ from --out", param_hint="--evidence")


def _show_progress(lines: int) -> None:
    if lines % 10_000 == 0 and sys.stderr.isatty():
        print(f"{lines:,} lines", end="\r", file=sys.stderr)
    elif lines % 100_000 == 0:
        print(f"{lines:,} lines", file=sys.stderr)


def _show_summary(summary: "Summary", target: str, at: dt.date | None) -> None:
    totals = sorted(summary.totals.items())
    table = [["Currency", "Lines", "Amount", f"In {target}", f"On {at}", "Gain"]]
    figures = [(total.converted, total.value_at, total.value_at - total.converted) for _, total in totals]
    for (code, total), sums in zip(totals, figures, strict=True):
        table.append([code, f"{total.lines:,}", f"{total.amount:,f}", *(f"{each:,f}" for each in sums)])
    table.append(["Total", f"{summary.converted:,}", "", *(f"{sum(each):,f}" for each in zip(*figures, strict=True))])
    if totals:
        widths = [max(map(len, column)) for column in zip(*table, strict=True)][: None if at else -2]
        for row in table:
            print("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]))
    print(f"Converted {summary.converted:,} lines; {summary.not_converted:,} not converted.")
    if summary.left_out:
        more = ", ..." if summary.left_out > len(summary.first_left_out) else "."
        print(f"Totals and balances left out: {summary.left_out:,}, on {', '.join(summary.first_left_out)}{more}")
    if summary.first_like_totals:
        print(f"Read as entries, though worded like totals, such as: {', '.join(summary.first_like_totals)}.")
    if summary.texts:
        print(f"Headings and notes passed over: {summary.texts:,}.")
    if summary.signs:
        print(summary.signs)
    for failure in summary.first_failures:
        print(failure, file=sys.stderr)
