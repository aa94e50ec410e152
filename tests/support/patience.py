"""Races are about order, not speed: fifty callers on one moto lock need more than production's seconds."""

from functools import cache

from tool_receipts.runtime import aws, fetching
from tool_receipts_local import sqlite_table, stack
from tool_receipts_router import router

SECONDS = 300


def lengthen_every_wait(assign):
    client = aws.client.__wrapped__
    assign(aws, "client", cache(lambda service, **_: client(service, timeout=SECONDS)))
    assign(router, "ANSWER_SECONDS", SECONDS)
    assign(stack, "_TIMEOUT_SECONDS", SECONDS)
    assign(sqlite_table, "_BUSY_SECONDS", SECONDS)
    assign(fetching, "LONGEST_FETCH_SECONDS", SECONDS)
    assign(fetching, "POLL_SECONDS", 0.5)
