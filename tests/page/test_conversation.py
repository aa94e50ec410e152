"""Asking, following up, and what the page does when a request fails."""

import pytest

pytestmark = pytest.mark.system

RATE = "100 USD in CNY"
LONG_WORD = "x" * 80


def test_an_answer_is_shown_word_for_word_with_its_receipt(visit, expect):
    visitor = visit(timezone_id="America/New_York")
    answer = visitor.ask(RATE)
    (receipt,) = answer["tool_receipts"]
    assert answer["request"]["timezone"] == "America/New_York"
    assert visitor.turn.locator(".words p").all_text_contents() == answer["answer"].split("\n")
    for shown in (str(receipt["value"]), "European Central Bank", "2027-01-04 16:30:00 UTC", "base USD", "quote CNY"):
        expect(visitor.turn.locator(".receipt > :not(details)").filter(has_text=shown)).to_be_visible()
    expect(visitor.page.locator("[aria-live]")).to_have_text(answer["answer"])


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
def test_every_example_is_answered_and_every_figure_leads_somewhere(visit, locale):
    visitor = visit(locale=locale)
    examples = visitor.page.locator("#examples button").all()
    assert len(examples) == 6
    for example in examples:
        answer = visitor.send(example.click)
        assert answer["status"] == "answered", answer["request"]
        hosts = visitor.turn.locator(".words .figure").evaluate_all(
            """figures => figures.map(figure => {
                figure.click();
                return document.activeElement.closest("[data-card]")?.dataset.card ?? "/plan";
            })"""
        )
        assert hosts
        for claim, host in zip(answer["claims"], hosts, strict=True):
            has_card = claim["evidence"].startswith(("/tool_receipts", "/calculations"))
            assert host == ("/".join(claim["evidence"].split("/")[:3]) if has_card else "/plan")
        visitor.page.locator("#restart").click()


def test_a_follow_up_carries_the_last_ten_questions_until_a_new_chat(visit):
    visitor = visit()
    questions = [f"{amount} USD in CNY" for amount in range(1, 12)]
    for question in questions:
        visitor.ask(question)
    answer = visitor.ask("and in yen?")
    assert answer["request"]["history"] == questions[1:]
    assert answer["tool_receipts"][0]["params"]["quote"] == "JPY"
    visitor.button("New chat").click()
    assert visitor.ask(RATE)["request"]["history"] == []


def test_a_candidate_answers_the_question_that_offered_it(visit):
    visitor = visit()
    assert visitor.ask("100克朗兑人民币")["status"] == "clarify"
    visitor.ask("明天上海下不下雨")
    answer = visitor.press("挪威克朗")
    assert answer["request"]["history"] == ["100克朗兑人民币"]
    assert answer["tool_receipts"][0]["unit"] == "NOK/CNY"


def test_a_refused_question_says_why_and_stays_out_of_the_history(visit, expect):
    visitor = visit()
    refusal = visitor.ask("a" * 2001)
    expect(visitor.turn.get_by_role("alert")).to_contain_text(refusal["error"])
    assert visitor.ask(RATE)["request"]["history"] == []


@pytest.mark.parametrize(
    ("fail", "words"),
    [
        (lambda route: route.abort(), "could not be reached"),
        (lambda route: route.fulfill(status=403, json={"message": "Forbidden"}), "tool-receipts serve --remote http"),
        (lambda route: route.fulfill(status=403, json={"error": "no entry", "code": "forbidden"}), "403): no entry"),
        (lambda route: route.fulfill(status=429, json={"message": "Too Many Requests"}), "429): Too Many Requests"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "not JSON (HTTP 502)"),
    ],
)
def test_a_failure_is_explained_and_can_be_retried(visit, expect, fail, words):
    visitor = visit()
    visitor.page.route("**/ask", fail, times=1)
    visitor.type(RATE)
    expect(visitor.turn.get_by_role("alert")).to_contain_text(words)
    assert visitor.press("Try again")["status"] == "answered"
    expect(visitor.turn.get_by_role("alert")).to_have_count(0)


def test_a_bearer_token_is_asked_for_once_and_kept_for_the_tab(visit, world, expect):
    world.restart(bearer_token="right")
    visitor = visit()
    page, token = visitor.page, visitor.page.get_by_label("Token", exact=True)
    visitor.type(RATE)
    visitor.button("Cancel").click()
    visitor.button("Try again").click()
    token.fill("wrong")
    token.press("Enter")
    expect(page.get_by_text("That token was not accepted.")).to_be_visible()
    token.fill(" Bearer right ")
    token.press("Enter")
    expect(visitor.turn.locator(".receipt")).to_be_visible()
    page.reload()
    assert visitor.ask(RATE)["status"] == "answered"
    assert page.evaluate("[Object.values(sessionStorage), Object.values(localStorage)]") == [["right"], []]


def test_the_page_works_under_a_stage_prefix(visit, expect):
    visitor = visit(prefix="/prod")
    visitor.ask(RATE)
    expect(visitor.turn.locator(".receipt")).to_be_visible()


@pytest.mark.parametrize("question", [RATE, "北京下周天气", "2027年港股有多少个交易日", "EUR/USD in 2025", LONG_WORD])
def test_nothing_is_wider_than_a_small_phone(visit, question):
    visitor = visit(viewport={"width": 320, "height": 640}, has_touch=True)
    visitor.ask(question)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 320
