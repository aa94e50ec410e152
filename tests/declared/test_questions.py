"""The starter's tools, as people ask them."""

import pytest


def ask(office, conversation):
    *history, query = conversation.split(" >> ")
    return office.ask(query, history=history, user="alice")


def read(answer):
    return [value for receipt in answer["tool_receipts"] for value in receipt["params"].values()]


@pytest.mark.parametrize(
    ("conversation", "values"),
    [
        ("How many units of ab-1234 do we currently have on hand?", ["AB-1234"]),
        ("hi, I need to know whether we still have AB-1234 in stock, thanks", ["AB-1234"]),
        ("帮我看看ＡＢ－１２３４的库存还剩多少", ["AB-1234"]),
        ("AB-1234還有多少庫存", ["AB-1234"]),
        ("AB-1234 库存够不够", ["AB-1234"]),
        ("how many AB-1234 and CD-5678 are in stock?", ["AB-1234", "CD-5678"]),
        ("My colleague ordered CD-5678 yesterday. How many AB-1234 are in stock?", ["AB-1234"]),
        ("how many AB-1234 are in stock and what is the hotel limit in Beijing?", ["AB-1234", "北京"]),
        ("what's the max I can spend on a hotel in Beijing", ["北京"]),
        ("总部住宿标准是多少", ["上海"]),
        ("上海市的住宿标准", ["上海"]),
        ("我下周去成都出差，住宿标准是多少", ["成都"]),
        ("how much leave do I have left", ["alice"]),
        ("how many are in stock? >> AB-1234", ["AB-1234"]),
        ("AB-1234 还有多少库存 >> 那CD-5678呢", ["CD-5678"]),
        ("住宿标准是多少 >> 2", ["北京"]),
        ("上海住宿标准是多少 >> 那杭州呢 >> 深圳", ["深圳"]),
        ("are we running low on AB-1234", ["AB-1234"]),
        ("AB-1234是不是卖完了", ["AB-1234"]),
        ("我的年假还有多少天可以用", ["alice"]),
        ("how many holidays have I got remaining", ["alice"]),
        ("AB-1234的库存如何", ["AB-1234"]),
        ("AB-1234断货没", ["AB-1234"]),
        ("how much holiday can I still take", ["alice"]),
        ("meal limit in Shanghai >> 1", ["上海"]),
    ],
)
def test_a_paraphrase_is_answered(office, conversation, values):
    answer = ask(office, conversation)
    assert (answer["status"], read(answer)) == ("answered", values)


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("how many damaged AB-1234 are in stock?", "damaged"),
        ("how many AB-1234 are in stock in Berlin?", "Berlin"),
        ("how many AB-1234 and widgets are in stock?", "widgets"),
        ("上海高管的住宿标准是多少", "高管"),
        ("can I carry over my holiday balance", "carry"),
        ("AB-1234 还有多少库存 >> 昨天呢", "昨天"),
    ],
)
def test_an_addition_is_said_back(office, question, unread):
    answer = ask(office, question)
    assert (answer["status"], answer["plan"]["unread"]) == ("partial", [unread])


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("how many AB-1234 were in stock last week?", ["were", "last week"]),
        ("how many AB-1234 will be in stock", ["will"]),
        ("how many AB-1234 do we need in stock", ["need"]),
        ("AB-1234需要多少库存", ["需要"]),
        ("how many days of sick leave do I have left", ["sick"]),
        ("AB-1234的库存价值是多少", ["价值"]),
    ],
)
def test_a_word_that_changes_the_question_is_asked_about(office, question, unread):
    answer = ask(office, question)
    assert (answer["status"], answer["plan"]["unread"], answer["tool_receipts"]) == ("clarify", unread, [])


@pytest.mark.parametrize(
    "words", ["how many AB-1234 are in stock", "hotel limit in Beijing", "上海 的 住宿标准 是 多少"]
)
def test_an_unknown_word_anywhere_is_never_passed_over(office, words):
    gap, unknown = (" ", "zorble") if words.isascii() else ("", "鹭栖")
    pieces = words.split()
    questions = [gap.join([*pieces[:at], unknown, *pieces[at:]]) for at in range(len(pieces) + 1)]
    assert [question for question in questions if ask(office, question)["status"] == "answered"] == []


@pytest.mark.parametrize(
    "conversation",
    [
        "how many AB-1234 are not in stock",
        "stock of everything except AB-1234",
        "how many AB-12345 are in stock?",
        "how many AB-1234-X are in stock?",
        "what is the price of AB-1234",
        "AB-1234 还有多少库存 >> CD-5678多少钱",
        "上海的餐补标准是多少",
        "上海住宿标准是多少 >> 那杭州呢",
        "AB-1234在哪个仓库",
        "who has AB-1234 in stock?",
        "when will AB-1234 be in stock?",
        "张三，还有几天年假",
        "张三还有几天年假",
        "李四还有多少假期余额",
        "how many days of leave does Bob have left",
    ],
)
def test_another_question_gets_no_figure(office, conversation):
    assert ask(office, conversation)["tool_receipts"] == []


@pytest.mark.parametrize(
    ("question", "tools"),
    [
        ("库存管理制度是什么", []),
        ("What was inventory in 2019?", []),
        ("How was the hotel limit decided?", []),
        ("年假有几天", []),
        ("我同事刚回来。这份合同谁签的？", []),
        ("My holiday balance is a joke and a shame. Which form does the board use?", []),
        ("what are the rules for my holiday balance", []),
        ("how is Apple stock doing", []),
        ("AB-1234还有多少库存？另外铜的现货价是多少", ["stock_level", "metal_price"]),
    ],
)
def test_others_keep_their_questions(office, question, tools):
    assert [call["tool"] for call in office.app.plan(question, user="alice")["calls"]] == tools


def test_the_answer_says_the_reading_and_the_source(office):
    lines = office.ask("hotel limit in Shanghai")["answer"].splitlines()
    assert lines == [
        "The hotel limit in Shanghai is 600 CNY a night.",
        "Source: Travel desk, UTC 2027-01-04 16:30:00, valid for 1 d",
    ]
    assert "like the examples of hotel_cap" in office.app.plan("hotel limit in Shanghai")["why"]


def test_each_user_gets_only_their_own(office):
    days = [office.ask("我还有几天年假", user=user)["tool_receipts"][0]["value"]["days"] for user in ("alice", "bob")]
    assert days == [7.5, 12]
    assert office.ask("我还有几天年假", user="Alice")["status"] == "not_found"
    assert office.ask("我还有几天年假")["status"] == "unsupported"
    assert "unknown field" in office.call("leave_balance", {"user": "bob"}, user="alice")["error"]


def test_choices_are_offered_in_the_askers_language(office):
    assert office.ask("what is the hotel limit?")["candidates"] == ["Shanghai", "Beijing", "Shenzhen", "Chengdu"]
    assert read(ask(office, "what is the hotel limit? >> 2")) == ["北京"]


def test_an_example_is_shown_with_a_value_from_its_file(office):
    assert office.app.project.tools["hotel_cap"].shown_examples() == ("上海住宿标准是多少", "hotel limit in Shanghai")
