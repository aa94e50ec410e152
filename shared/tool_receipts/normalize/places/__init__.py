"""Places in a question: towns, China's divisions, regions, countries and sights, with their qualifiers."""

from tool_receipts.normalize.places.mention import PlaceMention
from tool_receipts.normalize.places.place import Place, country_of_zone, nearest_place
from tool_receipts.normalize.places.qualifiers import OPENS_A_CODE, find_places, read_place

__all__ = ["OPENS_A_CODE", "Place", "PlaceMention", "country_of_zone", "find_places", "nearest_place", "read_place"]
