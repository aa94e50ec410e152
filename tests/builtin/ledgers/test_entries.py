"""Which rows are entries, and which are totals, balances, notes or payments that did not happen."""

import pytest

from tests.support.ledgers import PLAIN, convert, seal, sealed, two_lines
from tool_receipts_local.ledgers import labels


@pytest.mark.parametrize(
    "label",
    [
        *("Total USD", "TOTAL (US dollars)", "USD total", "Sub-total", "June total", "Total for June 2025"),
        *("Total expenses", "YTD total", "Opening balance", "Closing Balance:", "Balance b/f", "Bal. c/d", "B/F"),
        *("Carried forward", "Balance brought forward", "Balance as at 30 June 2025", "Subtotal Travel"),
        *("Opening balance - 6100 Travel", "Balance 30/06/2025", "期末余额", "期初余额", "上年结转", "承前页"),
        *("过次页", "本月合计", "本年累计", "合  计", "美元合计", "合计（USD）", "6月小计", "差旅费小计", "期末餘額"),
        *("本期发生额合计", "期初余额：银行存款", "总计", "第二季度合计", "期初结转", "本月发生额", "当前余额"),
        *("Balance from previous page", "Beginning of year balance", "Current balance", "Month-end balance"),
    ],
)
def test_a_total_or_balance_stays_out_whatever_its_amount(label):
    result = convert(f"{PLAIN}2025-06-30,{label},USD,5000.00\n")
    assert (result.exit_code, sealed()) == (0, {"USD": 120})
    assert f"left out: 1, on line 4 ({label!r})" in result.stdout


@pytest.mark.parametrize(
    "memo",
    [
        *("Total Energies fuel", "TotalEnergies", "Balance of hotel deposit", "New Balance shoes", "Hotel (balance)"),
        *("Dinner for three, total", "Lump sum", "Balance due", "Balance 50% hotel", "Freight forward", "Global fee"),
        *("合计三人餐费", "三人餐费合计", "餐费（合计300元）", "支付酒店余额", "累计折旧", "设计费", "结转成本"),
    ],
)
def test_an_entry_that_shares_a_totals_words_is_converted(memo):
    result = convert(f'{PLAIN}2025-06-30,"{memo}",USD,50.00\n')
    assert (result.exit_code, sealed()) == (0, {"USD": 170})


@pytest.mark.parametrize("memo", ["Balance of hotel deposit", "合计三人餐费", "TotalEnergies"])
def test_an_entry_may_equal_the_lines_above(memo):
    assert (convert(f"{PLAIN}2025-06-30,{memo},USD,120.00\n").exit_code, sealed()) == (0, {"USD": 240})


@pytest.mark.parametrize("label", ["Total", "Balance", "Total Travel", "Travel total", "差旅费合计", "合计：差旅费"])
def test_a_doubtful_label_is_a_total_if_the_lines_above_add_up_to_it(label):
    assert (convert(f"{PLAIN}2025-06-30,{label},USD,120.00\n").exit_code, sealed()) == (0, {"USD": 120})


@pytest.mark.parametrize("label", ["Total due", "Balance", "Total Hotel", "Bank closing balance", "银行存款期末余额"])
def test_a_likely_total_that_is_no_sum_is_neither_counted_nor_dropped(label):
    result = convert(f"{PLAIN}2025-06-30,{label},USD,50.00\n")
    assert (result.exit_code, sealed(), "could be an entry" in result.stderr) == (1, {"USD": 120}, True)


@pytest.mark.parametrize("memo", ["Balance", "Balance - hotel", "Total Travel"])
def test_one_equal_line_above_proves_nothing(memo):
    result = convert(two_lines("Description,Amount", "Hotel,100", f"{memo},100"))
    assert (result.exit_code, sealed(), "could be an entry" in result.stderr) == (1, {"USD": 100}, True)


def test_an_entry_worded_like_a_total_is_named():
    assert "line 4 ('Total Energies')" in convert(f"{PLAIN}2025-06-30,Total Energies,USD,50\n").stdout


def test_a_label_with_both_sides_filled_is_not_counted():
    result = convert(two_lines("Description,Debit,Credit", "Hotel,100,", "Total Travel,900,40"))
    assert (result.exit_code, sealed()) == (1, {"USD": 100})


def test_a_total_holds_the_lines_that_were_not_converted():
    convert(f"{PLAIN}2025-06-31,Train,USD,5\n2025-06-30,Total Travel,USD,125\n")
    assert (sealed(), seal()["not_converted"], seal()["skipped"]) == ({"USD": 120}, 1, 1)


def test_every_label_holds_a_stem():
    words = labels.phrases()
    assert [it for kind in labels.KINDS for it in words[kind] if not any(stem in it for stem in words["stem"])] == []


@pytest.mark.parametrize(
    "footer",
    ["制表：会计,,,审核：主管", "Prepared by: Accounts", ",,,Page 1 of 2", "打印日期：2025-07-01", "---,---,---,---"],
)
def test_a_footer_is_no_line(footer):
    result = convert(f"{PLAIN}{footer}\n")
    assert (result.exit_code, sealed(), "passed over: 1" in result.stdout) == (0, {"USD": 120}, True)


@pytest.mark.parametrize(
    "row",
    [
        *(",Train,USD,", "2025-06-05,Train,,", ",Train,,5", "2025-06-05;Train;USD;5", ",,,about 5"),
        *("单位：万元", "Date,Amount,Currency,Description"),
    ],
)
def test_a_broken_line_or_a_change_of_layout_is_no_footer(row):
    assert convert(f"{PLAIN}{row}\n").exit_code == 1


@pytest.mark.parametrize(
    ("heading", "paid", "void"), [("Status", "Completed", "Declined"), ("交易状态", "交易成功", "交易关闭")]
)
def test_a_payment_that_did_not_happen_is_named_and_not_counted(heading, paid, void):
    result = convert(f"Date,Currency,Amount,{heading}\n2025-06-03,USD,100,{paid}\n2025-06-04,USD,500,{void}\n")
    assert (result.exit_code, sealed()) == (1, {"USD": 100})
    assert void in result.output


@pytest.mark.parametrize("label", ["Minimum payment due", "Credit limit", "最低还款额"])
def test_a_cards_terms_are_no_charges(label):
    assert convert(f"{PLAIN}2025-06-30,{label},USD,25.00\n").exit_code == 0
    assert sealed() == {"USD": 120}
