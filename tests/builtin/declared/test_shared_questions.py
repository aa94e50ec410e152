"""One question for a declared tool and a built-in one."""

import pytest

from tests.support.company import asking


@pytest.fixture
def ask(declare):
    return asking(declare)


def test_a_built_in_tool_that_borrows_a_value_does_not_swallow_its_clause(ask):
    assert ask("who is on call 9 March 2027, and is it a working day")[1][0] == "rota 2027-03-09"
    assert ask("hotel limit in Beijing, how much is that in USD")[1][0] == "hotel 北京"
    assert ask("hotel limit in Beijing and what time is it there")[1][0] == "hotel 北京"
    assert [read.split()[0] for read in ask("北京住宿标准，还有现在几点")[1]] == ["hotel", "clock"]


@pytest.mark.usefixtures("ask")
def test_a_question_of_plain_words_is_left_to_its_own_tool(world):
    assert [call["tool"] for call in world.app.plan("明天谁值班，明天是周几")["calls"]] == ["rota", "calendar"]
