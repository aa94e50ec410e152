"""log: the kept answers."""

import csv
import datetime as dt
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, cast

import orjson
import typer

from tool_receipts_local.cli.common import local_app, print_json

if TYPE_CHECKING:
    from tool_receipts.app import App
    from tool_receipts.execution.kept_answers import KeptAnswers

commands = typer.Typer()

_COLUMNS = ("id", "asked_at", "user", "session", "question", "status", "stale", "answer", "receipts", "documents")


@commands.command()
def log(
    user: Annotated[str | None, typer.Option(help="Only this user's.")] = None,
    since: Annotated[
        dt.datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="In TOOL_RECEIPTS_TIMEZONE.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a table, not whole answers.")] = False,
    delete: Annotated[bool, typer.Option("--delete", help="Delete --user's answers and own receipts instead.")] = False,
    table: Annotated[
        str | None, typer.Option(help="A deployed stack's AnswersTableName output. Default: the local store.")
    ] = None,
    receipts_table: Annotated[str | None, typer.Option(help="That stack's TableName output, for --delete.")] = None,
) -> None:
    """Print the kept answers as JSON Lines, oldest first."""
    from tool_receipts.zones import time_zone

    app = local_app()
    kept = _deployed(app, table) if table else app.pipeline.kept
    if delete:
        if not user or since:
            raise typer.BadParameter("it takes --user, and no --since", param_hint="--delete")
        if bool(table) != bool(receipts_table):
            raise typer.BadParameter("for a stack it takes both --table and --receipts-table", param_hint="--delete")
        print(f"Answers deleted: {kept.forget(user)}")
        print(f"Receipts deleted: {_erase_receipts(app, receipts_table, user)}")
        return
    answers = kept.log(user=user, since=since.replace(tzinfo=time_zone(app.settings.timezone)) if since else None)
    if as_csv:
        _print_table(answers)
    else:
        for _, answer in answers:
            print_json(answer, one_line=True)


def _deployed(app: "App", table: str) -> "KeptAnswers":
    from tool_receipts.backends.aws.dynamodb import SECONDS_A_PAGE
    from tool_receipts.backends.aws.shelf import DynamoShelf
    from tool_receipts.execution.kept_answers import KeptAnswers

    if app.settings.offline:
        raise typer.BadParameter("TOOL_RECEIPTS_OFFLINE is set", param_hint="--table")
    return KeptAnswers(DynamoShelf(table, timeout=SECONDS_A_PAGE), app.clock, app.settings.retention_days)


def _erase_receipts(app: "App", deployed: str | None, user: str) -> int:
    from tool_receipts.backends.aws.dynamodb import DynamoTable
    from tool_receipts_local.erasure import WholeTable, erase_receipts

    return erase_receipts(DynamoTable(deployed) if deployed else cast("WholeTable", app.backend.table), user)


def _print_table(answers: Iterable[tuple[str, dict[str, Any]]]) -> None:
    from tool_receipts_local.office.formulas import inert

    # Without the byte order mark, Excel would not read the Chinese.
    sys.stdout.write("\ufeff")
    rows = csv.writer(sys.stdout, quoting=csv.QUOTE_ALL, lineterminator="\n")
    rows.writerow(_COLUMNS)
    for identifier, answer in answers:
        request = answer["request"]
        cells = (
            identifier,
            request["asked_at"],
            request.get("user") or "",
            request.get("session") or "",
            request.get("query") or f"{request['tool']} {orjson.dumps(request['params']).decode()}",
            answer["status"],
            str(answer["stale"]).lower(),
            answer["answer"],
            " ".join(receipt["id"] for receipt in answer["tool_receipts"]),
            "\n".join(dict.fromkeys(citation["doc"] for citation in answer["citations"])),
        )
        rows.writerow(map(inert, cells))
