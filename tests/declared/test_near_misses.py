"""A company's tools, asked for what they give and for something else about the same thing."""

import pytest

from tests.support.company import asking


@pytest.fixture
def ask(declare):
    return asking(declare)


def test_another_fact_of_the_same_thing_gets_no_figure(ask):
    questions = [
        "What's in order SO-1234",
        "订单SO-1234里有什么",
        "how much is order SO-1234",
        "what's the total of order SO-1234",
        "where did order SO-1234 ship from",
        "what is the tracking number of order SO-1234",
        "what's the delivery address for SO-1234",
        "what is ticket INC-3300 about",
        "how was INC-3300 resolved",
        "who approved INC-3300",
        "am I on leave",
        "ship SO-1234",
        "cancel SO-1234, has it shipped?",
        "close ticket INC-3300",
        "取消订单SO-1234",
        "is INC-3300 urgent",
        "AB-1234有多大",
        "我的年假批了吗",
        "do we have a hotel in Shanghai",
        "which hotel in Shanghai",
        "how many hotels in Shanghai",
        "上海住宿能住几晚",
        "how long to ship 5 kg to Tokyo",
        "how much to ship 5 kg from Tokyo",
        "从东京寄5公斤运费多少",
        "我休了几天年假",
        "我老板还有几天年假",
        "帮我查下张三的年假",
        "how many days of leave does my assistant have left",
        "what were sales in March >> same month last year?",
    ]
    assert [question for question in questions if ask(question)[1]] == []


def test_a_paraphrase_is_answered(ask):
    expected = {
        "Is my camera INC-3300 fixed yet?": ["ticket INC-3300"],
        "打印机那个工单INC-3300解决了吗": ["ticket INC-3300"],
        "has the Siemens order SO-1234 shipped": ["order SO-1234"],
        "my laptop died on Monday and I raised INC-3300, any update?": ["ticket INC-3300"],
        "AB-1234一共有多少库存": ["stock AB-1234"],
        "SO-1234": ["order SO-1234"],
        "got any AB-1234 left?": ["stock AB-1234"],
        "shipping cost for 5kg to Tokyo": ["freight 5 Tokyo"],
        "what's Carol's extension": ["phone Carol"],
        "extension for Carol Smith": ["phone Carol Smith"],
        "张三分机号是多少": ["phone 张三"],
        "帮我查下年假还有几天": ["leave alice"],
        "what were sales in March 2026 >> and the month before?": ["sales 2026-02-01/2026-02-28"],
        "2026年3月销售额是多少 >> 前一个月呢": ["sales 2026-02-01/2026-02-28"],
        "who is on call 9 March 2027 >> and the day after?": ["rota 2027-03-10"],
        "status of SO-1234 and INC-3300": ["order SO-1234", "ticket INC-3300"],
        "who is on call 9 March 2027 and how many days of leave do I have left": ["rota 2027-03-09", "leave alice"],
    }
    assert {question: ask(question) for question in expected} == {
        question: ("answered", read) for question, read in expected.items()
    }


def test_what_a_tool_cannot_take_is_said_back(ask):
    assert ask("how much to ship 5 kg from Shanghai to Tokyo") == ("partial", ["freight 5 Tokyo"])
    assert ask("how many of the damaged AB-1234 are in stock?") == ("partial", ["stock AB-1234"])
    for question in ("SO-1234的发票发货了吗", "SO-1234的发票，发货了吗", "invoice for SO-1234, has it shipped?"):
        assert ask(question)[0] != "answered"


def test_who_did_another_thing_is_asked_back(declare):
    lines = (r"params.job.pattern = 'WO-\d{4}'", 'source = { name = "ERP", url = "https://erp.example/{job}" }')
    examples = [
        "status of {job}",
        "who is working on {job}?",
        "who repaired {job}?",
        "工单{job}什么状态",
        "{job}是谁在修",
    ]
    world = declare(*lines, examples=examples)
    expected = {
        "Who approved WO-1002?": False,
        "WO-1002是谁报修的": False,
        "who repaired WO-1002": True,
        "WO-1002是谁修的": True,
    }
    assert {question: bool(world.ask(question)["tool_receipts"]) for question in expected} == expected
