"""Conversions between units, and which unit a shared name means."""

import random
from pathlib import Path

import pytest

from tests.support.sums import converse, failures, first_line
from tool_receipts.builtin.units import binding
from tool_receipts.builtin.units.table import table, unit
from tool_receipts.normalize.unit_names import UNIT_NAMES
from tool_receipts.normalize.wordlists import read_word_list

SECTIONS = [*read_word_list(UNIT_NAMES), *read_word_list(Path(binding.__file__).with_name("words.txt"))]


def test_each_case_gets_its_figures(world):
    assert failures(world, Path(__file__).with_name("cases.txt")) == []


def test_the_receipt_holds_the_exact_factor_and_serves_any_amount(world):
    first, second = world.ask("What's 212°F in Celsius?"), world.call("units", {"source": "degF", "target": "℃"})
    (receipt,) = first["tool_receipts"]
    assert receipt["value"] == {"factor": 0.555555555556, "multiply_by": "5", "add": "-160", "divide_by": "9"}
    assert (first_line(first), second["tool_receipts"], world.invoked) == ("212 °F = 100 °C.", [receipt], ["units"])


@pytest.mark.parametrize(
    ("question", "request_fields", "code"),
    [
        ("2 gallons in litres", {"timezone": "America/Chicago"}, "gal_us"),
        ("2 gallons in litres", {"timezone": "Europe/London"}, "gal_uk"),
        ("2 gallons in litres", {"timezone": "America/Chicago", "location": "London"}, "gal_uk"),
        ("3 tons in kg", {"timezone": "America/Chicago"}, "t_us"),
        ("3 tons in kg", {"timezone": "Europe/London"}, "t_metric"),
        ("1 tbsp in ml", {"timezone": "Australia/Sydney"}, "tbsp_au"),
        ("三斤是多少克", {}, "jin"),
        ("三斤是幾公克", {"timezone": "Asia/Taipei"}, "jin_tw"),
        ("三斤係幾多克", {"timezone": "Asia/Hong_Kong"}, "jin_hk"),
        ("500 calories in kJ", {}, "kcal"),
    ],
)
def test_a_shared_name_follows_the_askers_place_and_is_said_back(world, question, request_fields, code):
    answer = world.ask(question, **request_fields)
    assert (answer["tool_receipts"][0]["params"]["source"], len(answer["assumptions"])) == (code, 1)


def test_a_name_that_nothing_settles_is_asked_about(world):
    assert world.ask("三斤是幾公克")["candidates"] == ["市斤", "台斤", "港斤"]
    assert first_line(converse(world, "三斤是幾公克 >> 台斤")) == "3 台斤 = 1,800 克。"


def test_sizes_of_files_are_given_both_ways(world):
    assert [each["result"] for each in world.ask("2 GB in MB")["calculations"]] == ["2000", "2048"]
    assert [each["result"] for each in world.ask("16 Mb in MB")["calculations"]] == ["2"]


@pytest.mark.parametrize(
    ("params", "status"),
    [
        ({"source": "furlong", "target": "m"}, "clarify"),
        ({"source": "kg", "target": "kilos"}, "clarify"),
        ({"source": "kg", "target": "km"}, "unsupported"),
    ],
)
def test_a_structured_call_that_cannot_be_converted_starts_no_function(world, params, status):
    assert (world.call("units", params)["status"], world.invoked) == (status, [])


def test_the_function_refuses_units_of_different_kinds(world):
    assert world.app.invoke("units", {"params": {"source": "kg", "target": "km"}})["code"] == "bad_request"


def test_every_listed_code_is_a_unit_and_every_unit_has_a_name():
    listed = {code for section in SECTIONS if "unit" in section.tag.split("+") for code in section.value.split()}
    assert [code for code in listed if unit(code) is None] == []
    assert table()["units"].keys() <= listed


def test_no_jumble_of_its_words_breaks_it(world):
    chance = random.Random(15)
    words = [phrase for section in SECTIONS for phrase in section.phrases]
    figures = ["0", "1", "3", "12", "半", "两", "1/2", "多少", "in", "to", "is", ",", "a", "吗", "km", "斤"]
    for _ in range(400):
        question = " ".join(chance.choice(chance.choice([words, figures])) for _ in range(chance.randint(2, 6)))
        assert "error" not in converse(world, question), question
