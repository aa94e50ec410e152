"""The interface's three languages, and that its names keep up with the tools'."""

import json
import re
from importlib.resources import files

import pytest

from tool_receipts.builtin.weather.conditions import CONDITIONS
from tool_receipts.builtin.weather.units import UNITS
from tool_receipts.calculations.engine import OPERATIONS
from tool_receipts.language import traditional

pytestmark = pytest.mark.system


def exported(visitor, module, name):
    return visitor.page.evaluate(f"import('./static/{module}.js').then(module => module.{name})")


@pytest.mark.parametrize(
    ("locale", "tag", "verify"), [("de-DE", "en", "Verify"), ("zh-SG", "zh-Hans", "验证"), ("zh-HK", "zh-Hant", "驗證")]
)
def test_the_interface_follows_the_browser_and_the_answer_its_question(visit, expect, locale, tag, verify):
    visitor = visit(locale=locale)
    visitor.ask("Is the NYSE open now?")
    expect(visitor.page.locator("html")).to_have_attribute("lang", tag)
    expect(visitor.turn.locator(".words")).to_have_attribute("lang", "en")
    expect(visitor.button(verify)).to_be_visible()


def test_a_chosen_language_applies_at_once_and_is_remembered(visit, expect):
    visitor = visit()
    visitor.ask("100 USD in CNY")
    visitor.page.get_by_label("Language").select_option("zh-Hant")
    expect(visitor.turn.get_by_role("link", name="歐洲中央銀行")).to_be_visible()
    visitor.page.reload()
    assert visitor.ask("100美元是多少日元")["request"]["lang"] == "zh-Hant"


def test_changing_the_language_leaves_the_evidence_open(visit, expect):
    visitor = visit()
    visitor.ask("EUR/USD in 2025")
    visitor.button("Verify").click()
    expect(visitor.turn.get_by_role("status")).to_contain_text("Verified")
    visitor.turn.locator(".record summary").click()
    visitor.figure("13.85").click()
    visitor.page.get_by_label("Language").select_option("zh")
    expect(visitor.turn.locator(".calculation.lit .trace")).to_contain_text("第 2 步 13.85")
    expect(visitor.turn.locator(".record pre")).to_be_visible()
    expect(visitor.turn.get_by_role("status")).to_contain_text("验证通过")


def test_every_text_is_in_all_three_languages_with_the_same_blanks(visit):
    visitor = visit()
    tables = [exported(visitor, "terms", name) for name in ("TERMS", "OUTCOMES")]
    tables.append({name: tool["title"] for name, tool in exported(visitor, "terms", "TOOLS").items()})
    tables.append(exported(visitor, "words", "WORDS"))
    for key, texts in [entry for table in tables for entry in table.items()]:
        english, *chinese = [sorted(re.findall(r"\{\d\}", text)) for text in texts]
        assert chinese == [english, english], key


def test_every_measure_and_condition_has_its_name(visit):
    visitor = visit()
    keys = {field for units in UNITS.values() for field in units}
    assert keys - set(exported(visitor, "terms", "TERMS")) == set()
    visitor.page.get_by_label("Language").select_option("zh")
    spelt = visitor.page.evaluate(
        "all => import('./static/terms.js').then(({TOOLS}) => all.map(cond => TOOLS.weather.spelt('cond', {cond})))",
        list(CONDITIONS),
    )
    assert spelt == [known.zh for known in CONDITIONS.values()]


def test_every_operation_has_its_name(visit):
    assert set(OPERATIONS) - set(exported(visit(), "terms", "TERMS")) == set()


def test_holidays_and_conditions_are_in_traditional_as_answers_have_them(visit):
    tables = ("trading_calendar/data/calendars.json", "calendar/data/holidays.json")
    holidays = [json.loads((files("tool_receipts.builtin") / table).read_bytes()) for table in tables]
    names = set(re.findall("[一-鿿]+", str(holidays))) | {known.zh for known in CONDITIONS.values()}
    converted = visit().page.evaluate(
        "names => import('./static/names.js').then(module => names.map(module.traditional))", sorted(names)
    )
    assert converted == [traditional(name) for name in sorted(names)]
