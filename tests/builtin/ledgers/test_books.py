"""Whole ledgers as accountants save them. They are model-written."""

import datetime as dt

import pytest
from openpyxl import Workbook

from tests.support.ledgers import PLAIN, convert, sealed, verify
from tool_receipts_local.ledgers import evidence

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
