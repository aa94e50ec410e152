"""The gazetteer while it is being built."""

from collections import defaultdict
from dataclasses import dataclass, field

from tool_receipts.normalize.places.place import kilometres
from tool_receipts.normalize.places.table import PLACE, REGION


@dataclass(eq=False, slots=True)
class Spot:
    """A town, a sight, a region or a country."""

    en: str
    country: str
    zh: str = ""
    kind: int = PLACE
    latitude: float = 0
    longitude: float = 0
    timezone: str = ""
    population: int = 0
    rank: float = 0
    """The logarithm of the population, raised for fame."""
    parent: "Spot | None" = None
    stand_in: "Spot | None" = None
    names: set[str] = field(default_factory=set)
    """Trusted names besides `en` and `zh`."""
    alternates: list[str] = field(default_factory=list)
    """The source's other names, in any language."""
    codes: set[str] = field(default_factory=set)
    divisions: tuple[str, ...] = ()
    """GeoNames' codes of the regions that hold it, the largest first."""
    known: bool = False
    """On one of our lists, or a division of China: kept whatever its population."""

    def locate(self, other: "Spot") -> None:
        self.latitude, self.longitude, self.timezone = other.latitude, other.longitude, other.timezone

    def borrow(self, other: "Spot") -> None:
        self.locate(other)
        self.stand_in = other.stand_in or other

    def distance(self, other: "Spot") -> float:
        return kilometres(self.latitude, self.longitude, other.latitude, other.longitude)

    @property
    def needs_region(self) -> bool:
        """A well-known place is labelled without a region that few have heard of, or that repeats its name."""
        region = next((area for area in self.ancestors() if area.kind == REGION), None)
        return not (self.known and region and (not region.known or (region.en == self.en and not region.codes)))

    def ancestors(self) -> list["Spot"]:
        return [self.parent, *self.parent.ancestors()] if self.parent else []


@dataclass
class Atlas:
    towns: dict[str, list[Spot]] = field(default_factory=lambda: defaultdict(list))
    """By country, the largest first."""
    countries: dict[str, Spot] = field(default_factory=dict)
    regions: dict[str, Spot] = field(default_factory=dict)
    """By GeoNames' code."""
    added: list[Spot] = field(default_factory=list)
    main_cities: dict[str, list[Spot]] = field(default_factory=dict)
