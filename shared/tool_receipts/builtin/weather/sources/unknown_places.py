"""Completes a call that has a place's name but no coordinates, or asks back."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from tool_receipts.builtin.weather import KEY_SETTING, MESSAGES
from tool_receipts.builtin.weather.doubts import which_place
from tool_receipts.builtin.weather.params import Day
from tool_receipts.builtin.weather.sources.geocoder import Geocoder, Hit, Search
from tool_receipts.builtin.weather.sources.open_meteo import is_allowed
from tool_receipts.language import Words
from tool_receipts.normalize.text import fold
from tool_receipts.schemas.request import Name
from tool_receipts.tools.sources import Lookup, RefusalError, Situation, UnavailableError
from tool_receipts.zones import time_zone

MOST_CANDIDATES = 6
CLEAR_LEAD = 10
"""How many times the runner-up's population settles a name."""
_UNCOUNTED_POPULATION = 500
_TOO_WIDE = ("CONT", "PCL", "ADM1", "RGN", "OCN", "SEA")
_SEPARATORS = re.compile(r"[,，、（）()]")
_HAN = re.compile(r"[\u3400-\u9fff]")
_DIVISION = re.compile(r"(?<=..)[省市县区镇乡村]$")


class _Unplaced(BaseModel):
    city: Name
    date: Day | None = None
    end_date: Day | None = None
    day_offset: int | None = Field(None, ge=-40_000, le=40_000)


def complete(params: dict[str, Any], situation: Situation, lookup: Lookup) -> dict[str, Any]:
    if "latitude" in params or "longitude" in params:
        return params
    asked = _Unplaced.model_validate(params)
    name, *qualifiers = [part.strip() for part in _SEPARATORS.split(asked.city) if part.strip()] or [""]
    # One character finds nothing.
    if len(name) < 2 or not is_allowed(situation.settings):
        raise RefusalError("clarify", MESSAGES.no_such_place.filled(name=asked.city))
    chinese = bool(_HAN.search(name))
    try:
        hits = _search(name, chinese, Geocoder(situation.settings.provider_keys.get(KEY_SETTING)), lookup)
    except UnavailableError:
        raise RefusalError("clarify", MESSAGES.cannot_search.filled(name=asked.city)) from None
    hit = _choose(asked.city, name, qualifiers, hits, chinese)
    timezone = "Asia/Shanghai" if hit.country_code == "CN" else hit.timezone
    where = {"city": hit.name, "latitude": hit.latitude, "longitude": hit.longitude, "timezone": timezone}
    if area := _area(hit, chinese):
        where["area"] = area
    return params | where | _days(asked, situation.now.astimezone(time_zone(timezone)).date())


def _search(name: str, chinese: bool, geocoder: Geocoder, lookup: Lookup) -> list[Hit]:
    """Two characters match only exactly, so a city filed as X市 hides behind a village called X. Scripts are apart."""
    spellings = [fold(name), name] if chinese else [name]
    if chinese and len(name) == 2:
        spellings.append(f"{fold(name)}市")
    searches = [Search(name=spelling, language="zh" if chinese else "en") for spelling in dict.fromkeys(spellings)]
    hits = [Hit.model_construct(**hit) for search in searches for hit in lookup(search, [geocoder]).value]
    return sorted((hit for hit in hits if not hit.feature_code.startswith(_TOO_WIDE)), key=_size, reverse=True)


def _size(hit: Hit) -> int:
    """A seat of government is a town, even when nobody has entered its population."""
    return hit.population or _UNCOUNTED_POPULATION * (CLEAR_LEAD if hit.feature_code[:4] in ("PPLA", "PPLC") else 1)


def _key(name: str | None) -> str:
    return _DIVISION.sub("", re.sub(r"\W", "", fold(name or "")))


def _choose(asked: str, name: str, qualifiers: Sequence[str], hits: Sequence[Hit], chinese: bool) -> Hit:
    """Only the very name, in the area that was named, is an answer. The search also returns near misses."""
    namesakes = [hit for hit in hits if _key(hit.name) == _key(name)]
    wanted = set(map(_key, qualifiers))
    fitting = [
        hit for hit in namesakes if wanted <= set(map(_key, (hit.admin2, hit.admin1, hit.country, hit.country_code)))
    ]
    towns = [hit for hit in fitting if hit.feature_code.startswith("PPL")] or fitting
    by_label: dict[str, Hit] = {}
    for hit in towns or namesakes or hits:
        by_label.setdefault(_label(hit, chinese), hit)
    if not by_label:
        raise RefusalError("clarify", MESSAGES.no_such_place.filled(name=asked))
    first, *others = by_label.values()
    if towns and (not others or _size(first) >= CLEAR_LEAD * _size(others[0])):
        return first
    if towns and asked in by_label:
        return by_label[asked]
    labels = [Words(label, label) for label in by_label][:MOST_CANDIDATES]
    raise RefusalError("clarify", which_place(asked, labels), labels)


def _area(hit: Hit, chinese: bool) -> str:
    divisions = [hit.admin2, hit.admin1, hit.country or hit.country_code]
    names = list(dict.fromkeys(name for name in divisions if name and name != hit.name))
    return "，".join(reversed(names)) if chinese else ", ".join(names)


def _label(hit: Hit, chinese: bool) -> str:
    area = _area(hit, chinese)
    if not area:
        return hit.name
    return f"{hit.name}（{area}）" if chinese else f"{hit.name}, {area}"


def _days(asked: _Unplaced, today: dt.date) -> dict[str, str]:
    """Days that were counted from the asker's today move to the place's."""
    if asked.date and asked.day_offset is None:
        return {}
    date = today + dt.timedelta(days=asked.day_offset or 0)
    days = {"date": date.isoformat()}
    if asked.date and asked.end_date:
        days["end_date"] = (date + (asked.end_date - asked.date)).isoformat()
    return days
