"""What holds for any text, and for the whole gazetteer."""

import json
import random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tool_receipts.normalize.places import find_places, read_place
from tool_receipts.normalize.places.mention import LARGE_TOWN
from tool_receipts.normalize.places.place import place
from tool_receipts.normalize.places.table import PLACE, RECORD, entry, table
from tool_receipts.normalize.text import fold

PIECES = [
    "北京", "朝阳", "和平", "市", "区", "的", "中国", "明天", "Paris", "Texas", "OR", "in", "New", "York", "St.",
    "Hope", "'s", ", ", " ", "(", "）", "-", "\0", "\ud800", "\u0301", "İ", "😀",
]  # fmt: skip


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_no_text_raises_and_spans_are_ordered(text):
    read_place(text)
    end = 0
    for mention in find_places(fold(text), text):
        assert end <= mention.start < mention.end <= len(text)
        assert len(mention.choose("UTC", False)) <= 6
        end = mention.end


def test_labels_of_towns_read_back():
    numbers = random.Random(3).sample(range(1, len(table().records) // RECORD.size), 5000)
    for town in (
        place(number) for number in numbers if entry(number).kind == PLACE and entry(number).rank >= LARGE_TOWN
    ):
        assert read_place(town.label().zh).choose("UTC", True) == [town]
        # A Chinese city and its county may differ only in their characters.
        if town.country != "CN":
            assert read_place(town.label().en).choose("UTC", False) == [town]


def test_every_zone_exists_and_the_mainland_has_one():
    used = {(country, table().zones[zone]) for *_, zone, country, _, _, _ in RECORD.iter_unpack(table().records)}
    assert all(ZoneInfo(zone) for _, zone in used)
    assert {zone for country, zone in used if country == b"CN"} == {"Asia/Shanghai"}


@pytest.mark.recordings
def test_recall_on_massive(reference):
    """The slots that are missed are mostly not names: "home town", 我家, 海边."""
    found = []
    for path in (reference / "data" / "questions").glob("massive-*.jsonl"):
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            spans = [row["q"][m.start : m.end] for m in find_places(fold(row["q"]), row["q"])]
            slots = row.get("slots", {}).get("place", [])
            found += [any(span in slot or slot in span for span in spans) for slot in slots]
    assert sum(found) / len(found) > 0.88
