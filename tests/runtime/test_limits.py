import json

from tool_receipts.schemas.request import MAX_RESPONSE_BYTES

CITIES = ["上海", "北京", "广州", "成都", "西安", "武汉", "南京", "杭州", "厦门"]


def test_a_response_fits_step_functions_or_asks_to_narrow(world):
    answers = [world.ask(f"2025年{'、'.join(CITIES[:count])}的天气") for count in range(1, 9)]
    assert all(len(json.dumps(answer, ensure_ascii=False).encode()) <= MAX_RESPONSE_BYTES for answer in answers)
    assert answers[0]["status"] == "answered"
    assert (answers[-1]["status"], answers[-1]["tool_receipts"]) == ("clarify", [])
    assert "缩小范围" in answers[-1]["answer"]


def test_more_than_eight_calls_are_not_made(world):
    assert world.ask(f"明天{'、'.join(CITIES)}的天气")["status"] != "answered"
    assert len(world.invoked) <= 8
