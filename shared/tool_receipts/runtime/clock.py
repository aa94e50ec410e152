"""Wall time, which is passed in so that it can be fixed."""

import datetime as dt
from collections.abc import Callable

Clock = Callable[[], dt.datetime]


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def stamp(moment: dt.datetime) -> str:
    """The one spelling of a time in a receipt or a seal."""
    return moment.astimezone(dt.UTC).isoformat(timespec="seconds")
