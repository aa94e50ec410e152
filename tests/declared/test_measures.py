"""A value that is for each of something, and values that go in pairs."""

import pytest

LINES = (
    'params.course.choices = { piano = ["钢琴"], violin = ["小提琴"] }',
    'params.level.choices = { beginner = ["初级"], advanced = ["高级"] }',
    'source = { name = "Office", file = "fees.csv" }',
    'unit.fee = "CNY/term"',
    'say.zh = "{course}{level}班每学期 {fee} 元。"',
)
EXAMPLES = (
    "{course}{level}班学费多少",
    "{level}{course}课多少钱",
    "how much is the {level} {course} course?",
    "tuition for {level} {course}",
    "price of {level} {course} lessons",
)
FEES = "course,level,fee\npiano,beginner,3200\npiano,advanced,5800\nviolin,beginner,3600\nviolin,advanced,6400\n"


@pytest.fixture
def ask(declare):
    world = declare(*LINES, examples=EXAMPLES, fees_csv=FEES)

    def ask(conversation):
        *history, query = conversation.split(" >> ")
        return world.ask(query, history=history)

    return ask


@pytest.mark.parametrize(
    "question",
    [
        "price of 3 beginner piano lessons",
        "price of one beginner piano lesson",
        "how much is beginner piano per lesson?",
        "how much is the beginner piano course per night?",
        "钢琴初级班每课多少钱",
        "钢琴初级班10个课时多少钱",
    ],
)
def test_a_fee_for_a_term_is_no_fee_for_anything_else(ask, question):
    answer = ask(question)
    assert (answer["status"] in ("partial", "clarify"), answer["calculations"]) == (True, [])


@pytest.mark.parametrize("question", ["how much is the beginner piano course per term?", "钢琴初级班每学期学费多少"])
def test_its_own_measure_is_answered(ask, question):
    assert ask(question)["status"] == "answered"


@pytest.mark.parametrize(
    ("question", "fees"),
    [
        ("tuition for beginner piano and advanced violin", [3200, 6400]),
        ("钢琴初级班和小提琴高级班学费多少", [3200, 6400]),
        ("tuition for beginner piano and violin", [3200, 3600]),
        ("tuition for beginner piano and violin and advanced piano", [3200, 3600, 5800]),
        ("tuition for beginner and advanced piano and violin", [3200, 3600, 5800, 6400]),
        ("tuition for beginner piano and advanced violin >> and advanced?", [5800, 6400]),
    ],
)
def test_values_that_are_said_together_stay_together(ask, question, fees):
    assert sorted(receipt["value"]["fee"] for receipt in ask(question)["tool_receipts"]) == fees


@pytest.mark.parametrize(
    ("question", "said"),
    [("visitors in March 2026", "2026-03-01 to 2026-03-31: 7"), ("visitors on 3 March 2026", "2026-03-03: 7")],
)
def test_a_period_is_said_as_its_days(declare, question, said):
    lines = ('params.when.type = "period"', 'source = { name = "Door", url = "https://erp.example/{when}" }')
    world = declare(*lines, 'say.en = "{when}: 7"', examples=["visitors in {when}", "visitors on {when}"])
    assert world.ask(question)["answer"].startswith(said)
