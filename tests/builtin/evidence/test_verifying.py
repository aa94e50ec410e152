import copy

import pytest

from tests.support import verifying
from tests.support.gateway import reply
from tests.support.world import World
from tool_receipts.calculations import clock
from tool_receipts.evidence.seal import Sealer
from tool_receipts.zones import time_zone

QUESTIONS = [
    "100美元是多少人民币",
    "Will it rain in Paris tomorrow?",
    "港股現在開市嗎",
    "示例公司2025年的营收折合成美元是多少",
]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return verifying.world_with_a_report(tmp_path_factory)


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_single_change_fails(world, question):
    verifying.assert_every_single_change_fails(world, question)


@pytest.mark.parametrize("question", QUESTIONS)
def test_reformatted_json_passes_years_later_and_says_what_expired(world, question):
    verifying.assert_it_passes_reformatted_years_later(world, question)


@pytest.mark.parametrize("question", [*QUESTIONS[:3], "2025年6月13日100美元是多少人民币"])
def test_a_value_is_recomputed_from_its_snapshot_at_the_end_of_retention(tmp_path, question):
    verifying.assert_its_value_is_recomputed_at_the_end_of_retention(World(tmp_path), question)


def test_it_is_recomputed_after_a_redirect_that_dropped_the_query(tmp_path):
    world = World(tmp_path)
    hosts, serve = world.gateway.hosts, world.gateway.hosts["api.open-meteo.com"]
    hosts["api.open-meteo.com"] = lambda *_: reply("", 302, location="https://files.example/forecast.json")
    hosts["files.example"] = lambda _, now: serve(world.gateway.requests[0], now)
    assert world.ask(QUESTIONS[1])["tool_receipts"][0]["source"]["endpoint"] == "https://files.example/forecast.json"
    verifying.assert_its_value_is_recomputed_at_the_end_of_retention(world, QUESTIONS[1])


def test_a_rate_that_was_sealed_upside_down_fails(world):
    answer = copy.deepcopy(world.ask(QUESTIONS[0]))
    answer["calculations"][0]["inputs"]["b"]["unit"] = "USD/EUR"
    answer["seal"] = Sealer(world.app.backend.signer("seal")).seal(answer, world.now)
    assert "not in the unit" in world.app.verify(answer).reason


def test_an_answer_verifies_after_its_askers_zone_has_changed_its_rules(world, monkeypatch):
    answer = world.ask("What are the NYSE hours on 6 January 2027?", timezone="Europe/Paris")
    assert "15:30" in answer["answer"]
    monkeypatch.setattr(clock, "time_zone", lambda _: time_zone("Europe/London"))
    assert world.app.verify(answer).valid


@pytest.mark.parametrize("result", ["2027-01-06T16:30+01:00", "2027-01-06T15:30", "soon"])
def test_another_moment_in_the_askers_zone_fails(world, result):
    answer = copy.deepcopy(world.ask("What are the NYSE hours on 6 January 2027?", timezone="Europe/Paris"))
    answer["calculations"][0]["result"] = result
    answer["seal"] = Sealer(world.app.backend.signer("seal")).seal(answer, world.now)
    assert "(in_zone) gives 2027-01-06T15:30+01:00" in world.app.verify(answer).reason
