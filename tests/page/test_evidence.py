"""From a figure to its evidence; charts; Verify and Download."""

import json

import pytest

pytestmark = pytest.mark.system


def test_the_keyboard_goes_from_a_result_to_its_inputs_and_back(visit, expect):
    visitor = visit()
    answer = visitor.ask("100 USD in CNY")
    keyboard, focused = visitor.page.keyboard, visitor.page.locator(":focus")
    result = visitor.figure(answer["calculations"][0]["result"])
    result.press("Enter")
    expect(visitor.turn.locator(".calculation.lit")).to_contain_text("= a ÷ b × c")
    keyboard.press("Escape")
    expect(result).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        keyboard.press(key)
    expect(visitor.turn.locator(".reading")).to_contain_text("100 USD in CNY")
    for key in ("Escape", "Tab", "Enter"):
        keyboard.press(key)
    expect(focused).to_contain_text(f"EUR/USD › Rate {answer['tool_receipts'][0]['detail']['legs'][0]['rate']}")


def test_on_a_phone_a_figure_brings_its_receipt_into_view(visit, expect):
    visitor = visit(viewport={"width": 360, "height": 640}, has_touch=True)
    day = visitor.ask("Weather in Tokyo next week")["tool_receipts"][0]["value"]["days"][0]
    figure = visitor.figure(str(day["temp_max_c"]))
    figure.tap()
    trace = visitor.turn.locator(".receipt .trace")
    expect(trace).to_contain_text(f"{day['date']} › High {day['temp_max_c']}")
    expect(trace).to_be_in_viewport()
    visitor.button("Back").tap()
    expect(figure).to_be_in_viewport()


def test_claims_count_code_points(visit):
    def prefix(answer):
        answer["answer"] = "𠮷💴" + answer["answer"]
        for claim in answer["claims"]:
            claim["start"] += 2
            claim["end"] += 2

    visitor = visit()
    visitor.alter(prefix)
    answer = visitor.ask("100美元兑人民币")
    claimed = [answer["answer"][claim["start"] : claim["end"]] for claim in answer["claims"]]
    assert visitor.turn.locator(".words .figure").all_text_contents() == claimed


@pytest.mark.parametrize(
    ("question", "rows", "when", "what"),
    [
        ("EUR/USD in 2025", "days", "date", "rate"),
        ("EUR/USD from 2020-01-01 to 2024-12-31", "months", "month", "average"),
    ],
)
def test_a_rates_history_can_be_read_point_by_point(visit, expect, question, rows, when, what):
    visitor = visit()
    points = visitor.ask(question)["tool_receipts"][0]["value"][rows]
    expect(visitor.turn.locator(".plot circle")).to_have_count(len(points))
    slider = visitor.turn.get_by_role("slider")
    slider.press("Home")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", f"{points[1][when]} · {points[1][what]}")


def test_a_forecast_has_a_row_a_day_and_credits_its_source(visit, expect):
    visitor = visit()
    (receipt,) = visitor.ask("Weather in Tokyo next week")["tool_receipts"]
    highs = visitor.turn.locator(".forecast [data-pointer$='/temp_max_c']")
    expect(highs).to_have_text([f"{day['temp_max_c']}°" for day in receipt["value"]["days"]])
    credit = visitor.turn.locator(".receipt small")
    expect(credit).to_have_text(receipt["source"]["attribution"])
    expect(credit.get_by_role("link")).to_have_attribute("href", "https://open-meteo.com/")


@pytest.mark.parametrize("timezone", ["Pacific/Honolulu", "Pacific/Auckland"])
def test_the_calendar_puts_each_day_under_its_weekday_in_any_zone(visit, expect, timezone):
    visitor = visit(timezone_id=timezone)
    visitor.ask("NYSE trading days in December 2026")
    christmas = visitor.turn.locator(".day").nth(24)
    assert christmas.get_attribute("aria-label").replace(",", "") == "Friday 25 December 2026 · Closed · Christmas Day"
    assert christmas.bounding_box()["x"] == visitor.turn.locator(".weeks").get_by_text("Fri").bounding_box()["x"]
    expect(visitor.turn.locator(".day.halfDay b")).to_have_text(["24"])


def test_verify_and_download_use_the_response_as_it_came(visit, expect):
    visitor = visit()
    page = visitor.page
    with page.expect_response("**/ask") as asked:
        visitor.type("明天上海下不下雨")
    with page.expect_request("**/verify") as verifying:
        visitor.button("Verify").click()
    expect(visitor.turn.get_by_role("status")).to_contain_text("Verified")
    with page.expect_download() as download:
        visitor.button("Download").click()
    assert download.value.suggested_filename == "answer-20270104T163000Z.json"
    assert download.value.path().read_bytes() == verifying.value.post_data_buffer == asked.value.body()
    assert json.loads(asked.value.body())["seal"]


def test_an_altered_answer_fails_verification_with_the_reason(visit, expect):
    visitor = visit()
    visitor.alter(lambda answer: answer["tool_receipts"][0].update(value=1.5))
    visitor.ask("USD/CNY")
    visitor.button("Verify").click()
    expect(visitor.turn.get_by_role("status")).to_contain_text("Verification failed: receipt 1")
