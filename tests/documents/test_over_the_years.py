"""Questions about several periods of one item, whether a table or a sentence gives them."""

import pytest

from tool_receipts.normalize.printed import is_printed

RESULTS = """The following table shows the results of the catering business (in thousands):

| | 2023 | 2022 | 2021 |
|-|-|-|-|
| Revenue | $900 | $950 | $700 |
| Interest expense | (30) | (20) | (10) |
| Restructuring charges | 40 | — | 15 |
| Operating profit | 80 | (5) | 60 |
| Receivables, net of allowance | 55 | 50 | 45 |
"""
GOODWILL = """Changes in goodwill were as follows (in thousands):

| | 2023 | 2022 |
|-|-|-|
| Balance at beginning of year | $500 | $480 |
| Acquisitions | 70 | 20 |
| Balance at end of year | $570 | $500 |
"""
AWARDS = """| Non-vested awards | Shares |
|-|-|
| Non-vested at December 31, 2022 | 1,000 |
| Granted | 400 |
| Vested | (300) |
| Non-vested at December 31, 2023 | 1,100 |
"""
SHARES = """| | 2023 | 2022 |
|-|-|-|
| Weighted average number of shares (millions) | | |
| Basic earnings per share | 1,305.7 | 1,300.5 |
"""
SHOPS = """Sales of shops, 50 of them acquired, were as follows (in thousands):

| | 2023 | 2022 |
|-|-|-|
| Shops sold to franchisees | 135 | 178 |
| Proceeds: | | |
| Cash | $1,280 | $2,486 |
"""
SEGMENTS = """# 甲岭科技股份有限公司2023年年度报告

## 分部业绩

单位：万元

| 项目 | 2023年 | 2022年 | 2021年 |
|-|-|-|-|
| 营业收入 | 900 | 950 | 700 |
| 销售费用 | 30 | 20 | 10 |
| 管理费用 | 40 | - | 15 |
| 研发费用 | 50 | 45 | 35 |
| 净利润 | 80 | -5 | 60 |
"""
MONTHS = "# 2023年销售\n\n单位：万元\n\n| 月份 | 销售额 |\n|-|-|\n| 1月 | 90 |\n| 2月 | 120 |\n| 3月 | 130 |\n"


def values(answer):
    return [citation["figure"]["value"] for citation in answer["citations"] if "figure" in citation]


@pytest.mark.parametrize(
    ("text", "question", "expected", "words"),
    [
        (RESULTS, "How many years did revenue exceed $800 thousand?", ["900", "950"], "2 of the periods"),
        (RESULTS, "In which year was operating profit negative?", ["-5"], "2022"),
        (RESULTS, "Which years does the table cover for the catering business?", ["900", "950", "700"], "2021"),
        (RESULTS, "What was the increase in revenue from 2021?", ["700", "900"], "up 200"),
        (RESULTS, "What is the difference in revenue between 2022 and 2023?", ["900", "950"], "50 thousand USD more"),
        (RESULTS, "What was the average interest expense?", ["-10", "-20", "-30"], "average is 20"),
        (RESULTS, "What was the change in restructuring charges in 2023?", ["0", "40"], "a dash is taken as zero"),
        (GOODWILL, "What was goodwill in 2023?", ["570"], "end of year"),
        (SHOPS, "How many shops were sold to franchisees in 2022?", ["178"], "no unit"),
        (AWARDS, "How many non-vested shares vested in 2023?", ["-300"], "Vested"),
        (SEGMENTS, "营业收入有几年超过800万元", ["900", "950"], "有 2 个"),
        (SEGMENTS, "哪一年净利润为负", ["-5"], "2022年"),
        (SEGMENTS, "分部业绩包含哪些年的数据", ["900", "950", "700"], "2021年"),
        (SEGMENTS, "营业收入比2021年增加多少", ["700", "900"], "增加 200"),
        (SEGMENTS, "2022年和2023年的营业收入相差多少", ["900", "950"], "多 50"),
        (SEGMENTS, "2022年管理费用是多少", ["0"], "横线按零计"),
        (SEGMENTS, "2023年销售费用、管理费用和研发费用一共多少", ["30", "40", "50"], "120 万元"),
        (SEGMENTS, "2023年销售费用、管理费用和研发费用的平均值是多少", ["30", "40", "50"], "平均值为 40"),
        (SEGMENTS, "2023年销售费用加管理费用合计是多少", ["30", "40"], "70 万元"),
        (MONTHS, "2023年有几个月销售额超过100万元", ["120", "130"], "有 2 个"),
    ],
    ids=lambda value: value if isinstance(value, str) and "|" not in value else "",
)
def test_a_table_answers(library, text, question, expected, words):
    answer = library({"report.md": text}).ask(question)
    assert (answer["status"], values(answer), words in answer["answer"]) == ("answered", expected, True)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (RESULTS, "Which years does the table cover for the hotel business?"),
        (RESULTS, "What was the increase in revenue from 2023?"),
        (RESULTS, "What was the allowance for receivables in 2023?"),
        (RESULTS, "How many restructuring charges were there in 2023?"),
        (SHOPS, "Of the 50 acquired shops, how many were sold to franchisees in 2022?"),
        (SHARES, "What were basic earnings per share in 2023?"),
        (SEGMENTS, "2023年销售费用、财务费用和研发费用一共多少"),
        (MONTHS, "销售额有几年超过100万元"),
        (SEGMENTS.replace("2022年 |", "2024E |"), "2024年管理费用是多少"),
    ],
    ids=lambda value: "" if "|" in value else value,
)
def test_no_figure_stands_in_for_another(library, text, question):
    assert values(library({"report.md": text}).ask(question)) == []


IN_TURN = "Depreciation expense was $510 million, $487 million, and $442 million in 2023, 2022, and 2021, respectively."
NAMED_AFTER = "In 2023 and 2022, we recognized $4 million and $3 million, respectively, of amortization on leases."
COMPARATIVE = "The exposure to credit risk at 31 March 2023 was £59.1m (2022: £56.5m)."
IN_CHINESE = "2021年、2022年和2023年，公司营业收入分别为1.2亿元、1.5亿元和1.8亿元。"


@pytest.mark.parametrize(
    ("sentence", "question", "expected"),
    [
        (IN_TURN, "What was depreciation in 2022?", ["487"]),
        (IN_TURN, "What was the change in depreciation expense from 2021 to 2023?", ["442", "510"]),
        (NAMED_AFTER, "What was the amortization on leases in 2022?", ["3"]),
        (COMPARATIVE, "What was the exposure to credit risk in 2022?", ["56.5"]),
        (IN_CHINESE, "2023年营收同比增长多少", ["1.5", "1.8"]),
        ("2023年研发费用为300万元（2022年：250万元）。", "2022年研发费用是多少", ["250"]),
        (IN_CHINESE.replace("2023年", "2023年1-6月"), "2023年营收是多少", []),
        (IN_TURN.replace("$510 million", "$510"), "What was depreciation in 2023?", []),
        ("2023年，营业收入和净利润分别为9亿元和1亿元。", "2023年净利润是多少", []),
        ("Excluding Europe, revenue was $9 million in 2023.", "What was revenue in 2023?", []),
        ("剔除汇率影响后，2023年营业收入为9亿元。", "2023年营收是多少", []),
        ("Revenue was $3 million from licences in 2023.", "What was revenue in 2023?", []),
        ("Selling, general and administrative expense was $9 million in 2023.", "What was admin expense in 2023?", []),
    ],
)
def test_a_sentence_gives_each_year_its_amount(library, sentence, question, expected):
    assert values(library({"notes.md": sentence}).ask(question)) == expected


def test_a_bare_amount_in_a_report_in_thousands_is_not_taken_as_whole_dollars(library):
    text = "(Dollars in thousands, unless otherwise stated)\n\nRevenue was $88,848 in 2023."
    answer = library({"notes.md": text}).ask("What was revenue in 2023?")
    assert (answer["status"], "no scale is stated" in answer["answer"]) == ("partial", True)


@pytest.mark.parametrize(
    ("value", "quote", "holds"),
    [("0", "| Fees | - | 4 |", True), ("4", "| Fees | - |", False), ("0", "Fees -4", False)],
)
def test_only_a_dash_of_its_own_is_a_printed_zero(value, quote, holds):
    assert is_printed(value, "-", quote) == holds


def test_columns_that_differ_only_by_their_year_are_one_item(library):
    table = "| ($ in millions) | Fiscal 2023 Net Sales | Fiscal 2022 Net Sales |\n|-|-|-|\n| Snacks | 32.5 | 30.0 |\n"
    answer = library({"sales.md": table}).ask("What is the change in Snacks net sales from 2022 to 2023?")
    assert answer["answer"].startswith("Snacks Net Sales for 2023 is up 2.5 million USD")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("2025年以前年度损益调整是多少", ["7"]),
        ("2025年税前年金缴费是多少", ["30"]),
        ("前年的税前年金缴费是多少", ["30"]),
    ],
)
def test_a_year_from_today_is_not_read_into_other_words(library, question, expected):
    table = (
        "单位：万元\n\n| 项目 | 2025年 | 2024年 |\n|-|-|-|\n| 以前年度损益调整 | 7 | 5 |\n| 税前年金缴费 | 30 | 20 |\n"
    )
    assert values(library({"report.md": table}).ask(question)) == expected


@pytest.mark.parametrize("when", ["in Q3 2023", "for 3Q23", "in the third quarter of 2023"])
def test_a_sentence_may_name_its_period_in_any_way(library, when):
    world = library({"notes.md": f"Revenue {when} was $9 million from licences."})
    assert values(world.ask("What was revenue from licences in Q3 2023?")) == ["9"]
    assert values(world.ask("What was revenue from licences in Q2 2023?")) == []
