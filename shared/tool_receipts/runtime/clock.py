"""Wall time, which is passed in so that it can be fixed."""

import datetime as dt
from collections.abc import Callable
from functools import lru_cache

Clock = Callable[[], dt.datetime]
CLOCK_SKEW = dt.timedelta(minutes=5)
"""How far two sound clocks may differ. What is dated later than that comes from a wrong one."""


def utc_now() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


def stamp(moment: dt.datetime) -> str:
    """The one spelling of a time in a receipt or a seal."""
    return _spelt(moment.timestamp() // 1)


@lru_cache(maxsize=8)
def _spelt(second: float) -> str:
    return dt.datetime.fromtimestamp(second, dt.UTC).isoformat()
