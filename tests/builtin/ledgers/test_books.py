"""Ledgers as accountants save them: with totals, balances, debits and credits. The ledgers are model-written."""

import datetime as dt
import json
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from typer.testing import CliRunner

from tool_receipts_local.cli import app as command
from tool_receipts_local.ledgers import evidence, labels

PLAIN = "Date,Description,Currency,Amount\n2025-06-03,Hotel,USD,100.00\n2025-06-04,Taxi,USD,20.00\n"


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOOL_RECEIPTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TOOL_RECEIPTS_OFFLINE", "1")


def convert(content, *options, name="in.csv"):
    if content:
        Path(name).write_text(content, "utf-8")
    words = ["convert", name, "--to", "CNY", "--out", "out.csv", "--evidence", "evidence.zip", *options]
    return CliRunner().invoke(command, words)


def verify():
    return CliRunner().invoke(command, ["verify", "evidence.zip"])


def seal():
    with ZipFile("evidence.zip") as archive:
        return json.loads(archive.read("seal.json"))


def sealed():
    """The amounts by currency, once they have verified."""
    assert verify().exit_code == 0
    return {code: Decimal(total["amount"]) for code, total in seal()["totals"].items()}


def two_lines(headings, *cells):
    return f"Date,Currency,{headings}\n" + "".join(f"2025-06-03,USD,{each}\n" for each in cells)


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


def test_a_receipts_number_is_no_money_in():
    convert(two_lines("Receipt,Expense", "1041,100"), "--amount", "Expense")
    assert sealed() == {"USD": 100}


def test_a_total_holds_the_lines_that_were_not_converted():
    convert(f"{PLAIN}2025-06-31,Train,USD,5\n2025-06-30,Total Travel,USD,125\n")
    assert (sealed(), seal()["not_converted"], seal()["skipped"]) == ({"USD": 120}, 1, 1)


def test_every_label_holds_a_stem():
    words = labels.phrases()
    assert [it for kind in labels.KINDS for it in words[kind] if not any(stem in it for stem in words["stem"])] == []


@pytest.mark.parametrize(
    ("headings", "cells", "net", "said"),
    [
        ("借贷方向,金额", ("借,100", "贷,40"), 60, "Debits are positive"),
        ("Amount,Dr/Cr", ("100,Dr", "40,Cr."), 60, "Debits are positive"),
        ("Amount,D/C", ("100,D", "40,C"), 60, "Debits are positive"),
        ("Amount,D/C", ("100,C",), -100, "Debits are positive"),
        ("Amount,Type", ("100,debit", "40,credit"), 60, "Debits are positive"),
        ("收/支,金额", ("收入,100", "支出,40"), 60, "Money in is positive"),
        ("金额,方向,余额", ("100,收,100", "40,支,60"), 60, "Money in is positive"),
        ("方向,金额,余额", ("借,100,100", "贷,40,60"), 60, "Debits are positive"),
        ("借贷,金额,方向,余额", ("借,100,借,100", "贷,40,借,60"), 60, "by '借贷'"),
        ("Amount,Dr/Cr,Balance,Dr/Cr", ("100,Dr,100,Dr", "40,Cr,60,Dr"), 60, "Debits are positive"),
        ("借贷方向,金额", ("借,100", "借,-20", "贷,40"), 40, "Debits are positive"),
        ("借贷方向,金额", ("借,100", "贷,-40"), 60, "keep the signs"),
        ("Type,Amount", ("DEBIT,-100", "CREDIT,40", "FEE,-1"), -61, "keep the signs"),
        ("金额,方向,余额", ("100,借,100", "-140,贷,40", "10,贷,30"), -30, "keep the signs"),
        ("金额,方向,余额", ("100,贷,100", "40,贷,140"), 140, "keep the signs"),
        ("金额,余额方向,余额", ("100,借,100", "40,贷,60"), 140, ""),
        ("方向,金额", ("去程,100", "回程,40"), 140, ""),
        ("Type,Amount", ("Expense,100", "Expense,40"), 140, ""),
        ("Debit,Credit,Balance", ("100,,100", ",40,60"), 60, "by 'Debit' and 'Credit'"),
        ("Credit amount,Debit amount", ("0.00,100", "40, - "), 60, "Debits are positive"),
        ("Debit,Credit", ("100,40",), 60, "Debits are positive"),
        ("Debit,Credit", ("100 DR,", ",40 CR"), 60, "Debits are positive"),
        ("Debit,Credit", ("100,", ",(40)"), 60, "keep the signs"),
        ("Debit,Credit", ("-100,", ",40"), -60, "keep the signs"),
        ("Paid out,Paid in", ("100,", ",40"), -60, "Money in is positive"),
        ("借方,贷方,方向,余额", ("100,,借,100", ",140,贷,40"), -40, "Debits are positive"),
        ("借方原币,借方本位币,贷方原币,贷方本位币", ("100,719,,", ",,40,288"), 60, "Debits are positive"),
        ("原币金额,借方金额,贷方金额", ("100,719,", "40,,288"), 60, "Debits are positive"),
        ("借方（万元）,贷方（万元）", ("1,", ",0.4"), 6000, "Debits are positive"),
        ("Debit,Credit,Amount", ("100,,100", ",40,-40"), 60, "keep the signs"),
        ("Amount", ("100", "40.00 CR"), 60, "DR and CR"),
        ("Amount", ("100.00DR", "Cr 40"), 60, "DR and CR"),
        ("Amount", ("100", " -   ", "$ -"), 100, ""),
    ],
)
def test_debits_and_credits_are_netted_and_the_convention_is_said(headings, cells, net, said):
    result = convert(two_lines(headings, *cells))
    assert (result.exit_code, sealed()) == (0, {"USD": net})
    signs = seal()["signs"]
    assert (said in signs, bool(signs), signs in result.stdout) == (True, bool(said), True)


@pytest.mark.parametrize(
    ("headings", "cells", "cause", "as_written", "by_side"),
    [
        ("金额,方向,余额", ("100,借,100", "40,贷,60"), "or of the balance", 140, 60),
        ("Amount,Card", ("100,Debit", "40,Credit"), "may or may not", 140, 60),
        ("D/C,Amount", ("D,100", "C,-40", "C,10"), "could be signed already", 70, 130),
        ("借方,贷方", ("100,", ",-40"), "could be signed already", 60, 140),
    ],
)
def test_a_doubtful_side_is_refused_until_an_option_settles_it(headings, cells, cause, as_written, by_side):
    ledger = two_lines(headings, *cells)
    assert cause in str(convert(ledger).exception)
    for option, net in (("--signed", as_written), ("--unsigned", by_side)):
        assert (convert(ledger, option).exit_code, sealed()) == (0, {"USD": net})


def test_sides_in_unknown_codes_are_not_ignored():
    assert "is read as a side" in str(convert(two_lines("借贷标志,金额", "1,100", "2,40")).exception)


def test_one_of_two_columns_of_sides_can_be_chosen():
    ledger = two_lines("Ours,Theirs,Amount", "Dr,Cr,100", "Cr,Dr,40")
    assert "--direction" in str(convert(ledger).exception)
    assert (convert(ledger, "--direction", "Theirs").exit_code, sealed()) == (0, {"USD": -60})


@pytest.mark.parametrize(
    ("headings", "cells", "cause"),
    [
        ("D/C,Amount", ("D,100", ",40"), "which side"),
        ("收/支,金额", ("收入,100", "不计收支,40"), "which side"),
        ("D/C,Amount", ("D,100", "D,40 CR"), "another sign or side"),
        ("Amount", ("100", "-40 CR"), "another sign or side"),
        ("Amount", ("100", "40 DR"), "could be credits"),
        ("Debit,Credit", ("100,", ","), "no amount"),
    ],
)
def test_a_line_whose_side_is_unclear_is_not_converted(headings, cells, cause):
    result = convert(two_lines(headings, *cells))
    assert (result.exit_code, sealed(), cause in result.stderr) == (1, {"USD": 100}, True)


def test_cr_after_rupees_may_be_crores():
    assert "crores" in convert("Date,Currency,Amount\n2025-06-03,INR,5 Cr\n").stderr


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


BOOKS = {
    "three-column account": (
        """银行存款明细账
        日期,凭证字号,摘要,币别,借方金额,贷方金额,借或贷,余额
        2025-06-01,,期初余额,美元,,,借,"5,000.00"
        2025-06-03,记-1,收货款,美元,"1,000.00",,借,"6,000.00"
        2025-06-09,记-2,付运费,美元,,300.00,借,"5,700.00"
        2025-06-10,记-3,冲销,美元,-100.00,,借,"5,600.00"
        2025-06-30,,本期合计,美元,900.00,300.00,借,"5,600.00"
        2025-06-30,,本年累计,美元,"9,900.00","4,300.00",借,"5,600.00"
        制表：会计,,,,审核：主管""",
        {"USD": 600},
    ),
    "two rows of headings": (
        """日期,摘要,币种,借方,,贷方,,方向,余额,
        ,,,本位币,原币,本位币,原币,,本位币,原币
        2025-06-01,上年结转,USD,,,,,借,719,100
        2025-06-03,收款,USD,1438,200,,,借,2157,300
        2025-06-04,付款,USD,,,359.5,50,借,1797.5,250""",
        {"USD": 150},
    ),
    "printed pages": (
        """费用明细账
        日期,摘要,币种,金额
        2025-06-03,酒店,USD,100
        2025-06-03,过次页,USD,100
        ,,,第1页
        费用明细账
        日期,摘要,币种,金额
        2025-06-03,承前页,USD,100
        2025-06-05,合计三人餐费,USD,100
        2025-06-30,本 月 合 计,USD,200""",
        {"USD": 200},
    ),
    "by department": (
        """日期,部门,摘要,币种,金额
        2025-06-03,销售部,机票,EUR,300
        2025-06-30,销售部 合计,,EUR,300
        2025-06-04,采购部,酒店,EUR,80
        2025-06-05,采购部,打车,EUR,20
        2025-06-30,采购部 汇总,,EUR,100
        2025-06-30,总计,,EUR,400""",
        {"EUR": 400},
    ),
    "a Chinese bank": (
        """交易日期,摘要,币种,收入金额,支出金额,账户余额
        20250603,汇入,港币,"2,000.00",0.00,"2,000.00"
        20250604,手续费,港币,0.00,50.00,"1,950.00"
        收入合计：2000.00,,,支出合计：50.00""",
        {"HKD": 1950},
    ),
    "a wallet": (
        """交易时间,交易类型,商品,收/支,金额(元)
        2025-06-03 10:00:00,商户消费,午餐,支出,¥35.00
        2025-06-04 11:00:00,退款,午餐,收入,¥5.00""",
        {"CNY": -30},
    ),
    "in traditional script": (
        """日期,摘要,幣別,借/貸,金額
        2025/06/01,上期結轉,USD,借,900
        2025/06/03,運費,USD,借,100
        2025/06/04,折讓,USD,貸,30
        2025/06/30,本月合計,USD,,70""",
        {"USD": 70},
    ),
    "a cash journal": (
        """日期,摘要,币种,收入,支出,结余
        2025-06-01,月初余额,JPY,50000,,50000
        2025-06-03,提现,JPY,10000, - ,60000
        2025-06-03,车费,JPY, - ,1200,58800
        2025-06-03,本日合计,JPY,10000,1200,58800
        2025-06-30,结转下月,JPY,,58800,""",
        {"JPY": 8800},
    ),
    "by account": (
        """Date,Source,Description,Currency,Debit,Credit,Running Balance
        6100 Travel
        Opening Balance,,,,500.00,,500.00
        3 Jun 2025,Bill,Flight,GBP,200.00,,700.00
        4 Jun 2025,Credit note,Flight,GBP,,50.00,650.00
        Total 6100 Travel,,,,200.00,50.00,
        Net movement,,,,150.00,,
        Closing Balance,,,,650.00,,650.00

        6200 Fuel
        5 Jun 2025,Bill,Total Energies fuel,GBP,60.00,,60.00
        6 Jun 2025,Bill,Total Energies fuel,GBP,60.00,,120.00
        30 Jun 2025,,Total for Fuel,GBP,120.00,,""",
        {"GBP": 270},
    ),
    "a British bank": (
        """Date,Type,Details,Paid out (£),Paid in (£),Balance (£)
        01/06/2025,,BALANCE BROUGHT FORWARD,,,900.00
        13/06/2025,DD,Rent,400.00,,500.00
        16/06/2025,CR,Sales,,150.00,650.00
        30/06/2025,,BALANCE CARRIED FORWARD,,,650.00""",
        {"GBP": -250},
    ),
    "an American bank": (
        """Details,Posting Date,Description,Amount (USD),Type,Balance
        DEBIT,06/13/2025,Software,-49.00,ACH_DEBIT,951.00
        CREDIT,06/16/2025,Sales,300.00,ACH_CREDIT,1251.00
        CHECK,06/17/2025,Rent,-500.00,CHECK_PAID,751.00""",
        {"USD": -249},
    ),
    "an Indian bank": (
        """Txn Date,Narration,Withdrawal Amt.,Deposit Amt.,Closing Balance,Currency
        13/06/2025,Rent,"1,00,000.00",,"4,00,000.00 Cr",INR
        16/06/2025,Sales,,"25,000.00","4,25,000.00 Cr",INR""",
        {"INR": -75_000},
    ),
    "a card": (
        """Date,Description,Currency,Amount
        01 Jun 2025,PREVIOUS BALANCE,SGD,800.00
        05 Jun 2025,PAYMENT - THANK YOU,SGD,800.00 CR
        09 Jun 2025,NEW BALANCE STORE,SGD,120.00
        30 Jun 2025,NEW BALANCE,SGD,120.00""",
        {"SGD": -680},
    ),
    "a German export": (
        """Datum;Text;Betrag;S/H;Währung
        01.06.2025;Anfangssaldo;900,00;S;EUR
        13.06.2025;Hotel;1.234,50;S;EUR
        16.06.2025;Gutschrift;34,50;H;EUR
        30.06.2025;Summe;1.200,00;S;EUR""",
        {"EUR": 1200},
    ),
    "a claim in two currencies": (
        """Date,Supplier,Description,Currency,Amount,Notes
        2025-06-03,Hotel,Deposit,USD,150,
        2025-06-05,Hotel,Balance of hotel deposit,USD,150,
        2025-06-06,Total,Diesel,EUR,70,total for the trip
        2025-06-30,,Total USD,USD,300,
        2025-06-30,,Total EUR,EUR,70,
        Approved by:,Finance""",
        {"USD": 300, "EUR": 70},
    ),
    "totals by category at the foot": (
        """Date,Category,Description,Currency,Amount
        2025-06-03,Travel,Train,USD,30
        2025-06-04,Meals,Lunch,USD,11
        2025-06-05,Travel,Taxi,USD,20
        2025-06-06,Meals,Dinner,USD,25
        ,,Total Travel,USD,50
        ,,Total Meals,USD,36
        2025-06-30,,Total spent,USD,86""",
        {"USD": 86},
    ),
    "closed off with a balance": (
        """Date,Particulars,Currency,Dr,Cr
        2025-06-01,To Balance b/d,USD,500,
        2025-06-03,To Sales,USD,200,
        2025-06-09,By Rent,USD,,80
        2025-06-30,By Balance c/d,USD,,620
        2025-06-30,Total,USD,700,700
        ,,,700,700""",
        {"USD": 120},
    ),
    "totals with no label": (
        """Date,Description,Currency,Amount
        2025-06-03,Hotel,USD,100
        2025-06-04,Taxi,USD,20
        ,,,120""",
        {"USD": 120},
    ),
}


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_as_it_is_kept_gives_its_net(name):
    content, net = BOOKS[name]
    result = convert("\n".join(map(str.strip, content.splitlines())))
    assert (result.exit_code, result.stderr, sealed()) == (0, "", net)


def test_a_workbook_has_its_sides_and_totals_too():
    book, day = Workbook(), dt.date(2025, 6, 3)
    book.active.append(["日期", "摘要", "币种", "借方", "贷方"])
    for memo, debit, credit in (("期初余额", 900, 0), ("酒店", 100, 0), ("退款", None, 40), ("差旅合计", 100, 40)):
        book.active.append([day, memo, "USD", debit, credit])
    book.active["E4"].number_format = '_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_)'
    book.save("in.xlsx")
    assert (convert("", name="in.xlsx").exit_code, sealed()) == (0, {"USD": 60})


def test_sealed_totals_that_are_not_the_lines_do_not_verify(monkeypatch):
    with monkeypatch.context() as faulty:
        faulty.setattr(evidence, "_as_sealed", lambda _: {"USD": {"amount": "240.00", "converted": "1725.00"}})
        convert(PLAIN)
    assert "sealed totals are not those of the lines" in verify().stdout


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
