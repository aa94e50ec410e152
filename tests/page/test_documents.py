"""Citations, and that nobody's text becomes markup."""

import pytest
from typer.testing import CliRunner

from tool_receipts_local.cli import app

pytestmark = pytest.mark.system

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script><b id=injected>"
REPORT = """\
# 青禾食品2025年年度报告

## 合并利润表

单位：万元 币种：人民币

| 项目 | 2025年 | 2024年 |
|---|---|---|
| 营业收入 | 12,825.40 | 825.40 |
| 净利润 | 1,320.75 | 96.10 |
"""
POLICY = f"The warranty on every kettle lasts 24 months {MARKUP} from the day of delivery."


@pytest.fixture
def documents(world, tmp_path):
    folder = tmp_path / "documents"
    folder.mkdir()
    (folder / "report.md").write_text(REPORT, encoding="utf-8")
    (folder / "policy.txt").write_text(POLICY, encoding="utf-8")
    indexing = CliRunner().invoke(app, ["index", str(folder)], env={"TOOL_RECEIPTS_HOME": str(world.home)})
    assert indexing.exit_code == 0, indexing.output


def assert_no_markup(visitor):
    assert visitor.page.locator("main :is(img, script, #injected), a:not([href^='http'], [href^='#'])").count() == 0


def test_a_cited_figure_is_highlighted_in_its_own_cell(documents, visit, expect):
    visitor = visit()
    (citation,) = visitor.ask("青禾食品2024年的营业收入是多少")["citations"]
    card = visitor.turn.locator(".citation")
    expect(card.locator("mark.lit")).to_have_count(0)
    visitor.figure("825.40").click()
    expect(card).to_contain_text("report.md")
    expect(card.locator("blockquote")).to_have_text(citation["quote"])
    expect(card.locator("mark.lit")).to_have_text("825.40")
    assert "12,825.40" in card.locator("mark.lit").evaluate("mark => mark.previousSibling.data")


def test_a_converted_figure_leads_through_its_calculations_to_the_passage(documents, visit, expect):
    visitor = visit()
    answer = visitor.ask("青禾食品2025年的净利润按现在的汇率折合多少美元")
    expect(visitor.turn.locator(".receipt")).to_be_visible()
    visitor.turn.locator(f".words [data-evidence='/calculations/{len(answer['calculations']) - 1}/result']").click()
    for _ in answer["calculations"]:
        visitor.turn.locator(".calculation.lit .figure").first.click()
    expect(visitor.turn.locator(".citation mark.lit")).to_have_text("1,320.75")


def test_markup_in_a_document_stays_text(documents, visit, expect):
    visitor = visit()
    visitor.ask("How long does the warranty on a kettle last?")
    visitor.turn.locator(".words [data-evidence$='/quote']").first.click()
    expect(visitor.turn.locator(".words")).to_contain_text(MARKUP)
    expect(visitor.turn.locator("blockquote mark.lit")).to_have_text(POLICY)
    assert_no_markup(visitor)


def test_markup_in_a_question_stays_text(visit, expect):
    visitor = visit()
    visitor.ask(MARKUP)
    expect(visitor.turn.get_by_role("heading")).to_have_text(MARKUP)
    assert_no_markup(visitor)


@pytest.mark.parametrize(
    ("url", "links"), [("https://example.com/a", 2), ("javascript:alert(1)", 0), ("data:text/html,x", 0), ("//a.b", 0)]
)
def test_a_sources_words_stay_text_and_only_web_addresses_are_linked(visit, expect, url, links):
    def plant(answer):
        answer["tool_receipts"][0]["source"] |= {"name": MARKUP, "attribution": MARKUP, "url": url}
        answer["citations"] = [{"doc": MARKUP, "quote": MARKUP, "start": 0, "end": len(MARKUP), "url": url}]
        answer["candidates"] = [MARKUP]

    visitor = visit()
    visitor.alter(plant)
    visitor.ask("USD/CNY")
    expect(visitor.turn.locator(".receipt small")).to_have_text(MARKUP)
    expect(visitor.turn.get_by_role("link", name=MARKUP)).to_have_count(links)
    assert_no_markup(visitor)
