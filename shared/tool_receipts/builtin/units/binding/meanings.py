"""Settles which unit a shared name means: by the other unit, by a word in the question, or by the asker's place."""

from collections.abc import Sequence

from tool_receipts.asker import Asker
from tool_receipts.builtin.units.binding.context import kinds
from tool_receipts.builtin.units.binding.frames import Name
from tool_receipts.builtin.units.table import MESSAGES, known
from tool_receipts.normalize.places import country_of_zone, find_places
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.unit_names import in_region

_REGIONS = {
    "US": ("us",),
    **dict.fromkeys(("GB", "IE", "CA", "NZ"), ("metric", "uk")),
    "AU": ("au", "metric", "uk"),
    "TW": ("tw",),
    **dict.fromkeys(("HK", "MO", "SG", "MY"), ("hk",)),
}
_TEMPERATURES = ("degC", "degF", "K")


class UnsettledError(Exception):
    def __init__(self, name: Name, meanings: Sequence[str]) -> None:
        self.name, self.meanings = name, meanings


class Meanings:
    def __init__(self, names: Sequence[Name], regions: Sequence[str], asker: Asker) -> None:
        self._names, self._regions, self._asker = names, regions, asker
        self.notes: list[str] = []
        self.kinds = set.intersection(*(kinds(name.codes) for name in names))

    def of(self, name: Name) -> str:
        kind = next(known(code).kind for each in self._names for code in each.codes if known(code).kind in self.kinds)
        meanings = [code for code in name.codes if known(code).kind == kind]
        others = {other.codes[0] for other in self._names if other is not name and len(other.codes) == 1}
        meanings = [code for code in meanings if code not in others] or meanings
        for region in self._regions:
            meanings = in_region(meanings, region) if _fits(meanings, region) else meanings
        if len(meanings) == 1:
            return meanings[0]
        code = self._usual(name, meanings, others)
        if (code, kind) != ("oz", "mass") and (kind != "data" and "data/" not in kind):
            self.notes.append(self._asker.phrase(MESSAGES.read_as, said=name.said, meant=known(code).name))
        return code

    def _usual(self, name: Name, meanings: list[str], others: set[str]) -> str:
        if meanings[0] == "kcal":
            return "cal" if "J" in others else "kcal"
        has_its_foot = any("chi" in other.codes for other in self._names)
        if meanings[0] == "cun" and not has_its_foot:
            raise UnsettledError(name, meanings)
        country = self._country()
        if meanings[0] in _TEMPERATURES:
            return "degF" if country == "US" and "degF" in meanings else meanings[0]
        # The zone is often only the deployment's, and Traditional Chinese suggests another place.
        if self._asker.lang == "zh-Hant" and country == "CN" and not self._asker.location and _fits(meanings, "tw"):
            raise UnsettledError(name, meanings)
        regions = _REGIONS.get(country or "", ())
        local = (code for region in regions for code in meanings if code.endswith(f"_{region}"))
        return next(local, meanings[0]) if meanings[0] != "t_metric" or country == "US" else meanings[0]

    def _country(self) -> str | None:
        location = self._asker.location
        places = find_places(fold(location), location) if location else []
        return places[0].country if places else country_of_zone(self._asker.timezone)


def _fits(meanings: Sequence[str], region: str) -> bool:
    """A region's word settles only the names that vary by region in that way."""
    usual = {"cn": ("tw", "hk"), "decimal": ("binary",)}.get(region, (region,))
    return any(code.partition("/")[0].endswith(f"_{each}") for code in meanings for each in usual)
