import json
from itertools import product

import pytest

from tests.support.declared_fixtures import taker
from tool_receipts.declared.routing import learning

SOURCE = 'source = { name = "ERP", url = "https://erp.example/" }'


@pytest.mark.parametrize(
    ("question", "tool"),
    [("AB-1234还剩多少", "it"), ("AB-1234 inventory", "it"), ("AB-1234多少钱", None), ("what is AB-1234", None)],
)
def test_with_one_example_its_code_and_a_synonym_count(declare, question, tool):
    lines = [r"params.sku.pattern = '[A-Z]{2}-\d{4}'", SOURCE.replace('/"', '/{sku}"')]
    assert taker(declare(*lines, examples=["{sku} 还有多少库存", "how many {sku} are in stock?"]), question) == tool


@pytest.mark.parametrize(
    ("examples", "own", "other"),
    [
        (["去北京的高铁", "明天到南京的火车票", "上海到杭州的动车", "查一下列车"], "还有卧铺吗", "北京的演出"),
        (["红烧肉怎么做", "鸡汤怎么炖", "蛋挞的做法", "如何炒青菜"], "清蒸鲈鱼的食谱", "这种鱼分布在哪里"),
    ],
)
def test_a_subject_that_is_in_the_stock_gains_its_words(declare, examples, own, other):
    world = declare(SOURCE, examples=examples)
    assert (taker(world, own), taker(world, other)) == ("it", None)


def test_a_code_outweighs_another_tools_wording(declare):
    ticket = '[tools.ticket]\ndescription = "Tickets."\nttl = "1m"\nexamples = ["any update on {id}?"]'
    source = SOURCE.replace('/"', '/{id}"')
    lines = [r"params.id.pattern = 'SO\d+'", source, ticket, r"params.id.pattern = 'INC\d+'", source]
    world = declare(*lines, examples=["status of order {id}"])
    assert [taker(world, f"any update on {code}?") for code in ("SO1234", "INC1234")] == ["it", "ticket"]


def test_a_close_call_is_asked_back_and_the_reply_settles_it(declare):
    other = f'[tools.other]\ndescription = "Another."\nttl = "1m"\nexamples = ["outgoing queue length"]\n{SOURCE}'
    world = declare(SOURCE, other, examples=["incoming queue length"])
    answer = world.ask("queue length")
    assert answer["status"] == "clarify"
    assert sorted(answer["candidates"]) == ["incoming queue length", "outgoing queue length"]
    assert world.ask("outgoing", history=["queue length"])["tool_receipts"][0]["tool"] == "other"


def test_it_learns_again_only_when_the_examples_change(declare, monkeypatch):
    lessons, learn = [], learning.learn
    monkeypatch.setattr(learning, "learn", lambda *given: lessons.append(1) or learn(*given))
    for example in ("queue length", "queue length", "length of the backlog"):
        world = declare(SOURCE, examples=[example])
        assert taker(world, example) == "it"
    assert len(lessons) == 2
    for file in (world.home / "routing").iterdir():
        file.write_text("{cut short")
    assert taker(declare(SOURCE, examples=["queue length"]), "queue length") == "it"


@pytest.mark.recordings
@pytest.mark.parametrize(("suite", "right", "taken"), [("en-1", 90, 3), ("en-2", 88, 3), ("zh-1", 79, 6)])
def test_the_open_suites(world, tmp_path, reference, suite, right, taken):
    given = json.loads((reference / f"data/own-tools/{suite}.json").read_bytes())
    tables = [
        f'[tools.{name}]\ndescription = "{name}"\nttl = "1m"\nexamples = {json.dumps(examples)}\n{SOURCE}'
        for name, examples in given["tools"].items()
    ]
    (tmp_path / "suite.toml").write_text("\n".join(tables))
    world.restart(config=str(tmp_path / "suite.toml"))
    went = [(row["label"], taker(world, row["q"])) for row in given["questions"]]
    own = [label == tool for label, tool in went if label != "none"]
    strangers = [tool in given["tools"] for label, tool in went if label == "none"]
    assert 100 * sum(own) >= right * len(own)
    assert 100 * sum(strangers) <= taken * len(strangers)


def test_one_word_tells_tools_apart_that_are_worded_alike(declare):
    def table(goods, fact):
        examples = json.dumps([f"what is the {fact} of a {goods}", f"{fact} for the {goods}"])
        return f'[tools.{goods}_{fact}]\ndescription = "It."\nttl = "1m"\nexamples = {examples}\n{SOURCE}'

    names = list(product(("pump", "valve", "cable"), ("warranty", "weight", "supplier")))
    world = declare(SOURCE, *(table(*name) for name in names))
    for goods, fact in names:
        assert world.app.plan(f"the {goods} {fact} please")["calls"] == [{"tool": f"{goods}_{fact}", "params": {}}]


@pytest.mark.parametrize(
    ("question", "tool"),
    [
        *((question, "it") for question in ("帮我查下INC-3300", "INC-3300", "Can you look up inc-3300 for me?")),
        *((question, None) for question in ("INC-3300多少钱", "cancel INC-3300", "那INC-3300呢", "INC-3300 warranty")),
    ],
)
def test_a_bare_code_goes_to_the_only_tool_with_its_pattern(declare, question, tool):
    lines = [r"params.id.pattern = 'INC-\d{4}'", SOURCE.replace('/"', '/{id}"')]
    assert taker(declare(*lines, examples=["工单{id}进度怎么样", "status of ticket {id}"]), question) == tool


def test_a_bare_code_that_two_tools_have_goes_to_neither(declare):
    lines = [r"params.id.pattern = 'INC-\d{4}'", SOURCE.replace('/"', '/{id}"')]
    other = '[tools.other]\ndescription = "Owners."\nttl = "1m"\nexamples = ["owner of ticket {id}"]'
    assert taker(declare(*lines, other, *lines, examples=["status of ticket {id}"]), "INC-3300") is None


@pytest.mark.parametrize(("code", "route"), [("INC-3301?", "text"), ("INC-3300", "tool")])
def test_another_bare_code_repeats_a_question_for_the_documents(declare, code, route):
    world = declare(r"params.id.pattern = 'INC-\d{4}'", SOURCE.replace('/"', '/{id}"'), examples=["status of {id}"])
    assert world.app.plan(code, history=["INC-3300 warranty policy"])["route"] == route


def test_a_choice_with_none_but_the_tools_words_reaches_it(declare):
    lines = ('params.machine.choices = ["叉车", "吊车"]', SOURCE.replace('/"', '/{machine}"'))
    world = declare(*lines, examples=["{machine}一天租金多少", "租{machine}多少钱一天", "{machine}的日租金"])
    assert [taker(world, question) for question in ("叉车一天多少钱", "叉车有多重")] == ["it", None]
