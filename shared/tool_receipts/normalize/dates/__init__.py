"""Finds and resolves date phrases."""

import re
from datetime import date
from typing import Literal, NamedTuple

Part = Literal["now", "morning", "noon", "afternoon", "evening", "night"]
Prefer = Literal["past", "future", "nearest"]


class Days(NamedTuple):
    start: date
    end: date


class DateMention(NamedTuple):
    start: int
    end: int
    text: str
    part: Part | None = None
    festival: str | None = None
    weak: bool = False
    inferred: bool = False

    def resolve(self, today: date, prefer: Prefer) -> Days | None:
        return read_days(self.text, today, prefer)


def find_dates(folded: str) -> list[DateMention]:
    return [DateMention(found.start(), found.end(), found[0]) for found in re.finditer(r"\d{4}-\d\d-\d\d", folded)]


def read_days(text: str, today: date, prefer: Prefer) -> Days | None:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return Days(day, day)
