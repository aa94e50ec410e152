"""What the calendar libraries lack: settled days, past hours and the names of closures in both languages."""

import datetime as dt
import re
import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

_FOLDER = Path(__file__).parent
_OBSERVED = re.compile(r"(?:Alternative holiday for |The day following )(.+)|(.+) \((?:observed|Adjusted Holiday)\)")


class CalendarError(Exception):
    pass


class _Reasoned(BaseModel):
    model_config = ConfigDict(extra="forbid")

    why: str = Field(min_length=1)


class Settled(_Reasoned):
    days: list[dt.date]


class Closed(Settled):
    name: str


class SpecialHours(Settled):
    hours: str


class Era(_Reasoned):
    until: dt.date = dt.date.max
    hours: str | None = None
    half_day_close: str


class Rules(BaseModel):
    model_config = ConfigDict(extra="forbid")

    markets: list[str]
    holidays: str | None = None
    country: str | None = None
    make_up: bool = False
    make_up_trading_until: dt.date = dt.date.min
    plain_names: bool = False
    auction_ends: dict[str, str] = {}
    closed: list[Closed] = []
    open: list[Settled] = []
    eras: list[Era] = []
    special_hours: list[SpecialHours] = []


def read_rules() -> tuple[dt.date, dict[str, Rules]]:
    """The day on which they were last revised, and each calendar's rules."""
    tables = tomllib.loads((_FOLDER / "rules.toml").read_text("utf-8"))
    revised = tables.pop("revised")
    return revised, {calendar: Rules.model_validate(table) for calendar, table in tables.items()}


@cache
def _names() -> dict[tuple[str, str], tuple[str, str]]:
    names: dict[tuple[str, str], tuple[str, str]] = {}
    for line in (_FOLDER / "names.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            calendar, _, spellings = line.rpartition(": ")
            english, chinese, *others = spellings.split(" | ")
            names |= {(calendar, spelling): (english, chinese) for spelling in (english, *others)}
    return names


def translate(calendar: str, spelling: str) -> tuple[str, str, bool]:
    """A closure's English and Chinese names, and whether the day stands in for the holiday itself."""
    if names := _names().get((calendar, spelling)) or _names().get(("", spelling)):
        return *names, False
    if observed := _OBSERVED.fullmatch(spelling):
        return *translate(calendar, observed[1] or observed[2])[:2], True
    raise CalendarError(f"{calendar}: add {spelling!r} to names.txt")
