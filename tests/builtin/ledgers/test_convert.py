import csv
import datetime as dt
import json
import os
import random
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from typer.testing import CliRunner

from tool_receipts import App
from tool_receipts_local.cli import app as command

CLEAN = "date,memo,amount,currency\n2025-06-13,hotel,1234.50,USD\n2025-06-14,refund,-200,EUR\n2025-01-01,taxi,30,CNY\n"
CONVERTED = ["8866.48", "-1653.64", "30.00"]


def run(*words, **options):
    return CliRunner().invoke(command, words, **options)


def convert(content, *options, encoding="utf-8"):
    Path("in.csv").write_text(content, encoding)
    result = run("convert", "in.csv", "--to", "CNY", "--out", "out.csv", *options)
    return result, lines() if result.exit_code < 2 and not isinstance(result.exception, Exception) else None


def lines():
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    header = next(row for row in rows if "converted" in row)
    return [dict(zip(header, row, strict=False)) for row in rows[rows.index(header) + 1 :]]


def test_each_line_takes_its_own_days_rate_and_keeps_its_cells():
    result, (hotel, refund, taxi) = convert(CLEAN)
    assert (result.exit_code, [line["converted"] for line in (hotel, refund, taxi)]) == (0, CONVERTED)
    assert (hotel["memo"], hotel["rate"], refund["rate_date"], taxi["rate"]) == (
        "hotel",
        "7.182244614",
        "2025-06-13",
        "1",
    )
    assert App().receipt(hotel["receipt"])["tool"] == "fx_rate"
    assert "7,242.84" in result.stdout


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (
            '六月报销单\n\n日期,金额,币种\n2025年6月13日,"1,234.50",美元\n\n'
            "2025/6/14,(200),欧元（EUR）\n20250101,３０,人民币\n合计,,\n",
            "gb18030",
        ),
        ("Posting Date;Amount;CCY\n13.06.2025;1.234,50;usd\n14.06.2025;200,00-;€\n01.01.2025;30;RMB\n", "utf-8-sig"),
        ("Date\tAmount\n06/13/2025 10:30\tUS$1,234.50\n14 Jun 2025\t-200 EUR\n01/01/2025\t30元\n", "utf-16"),
        ("日期,金额（万元）,币种\n2025-06-13,0.12345,USD\n2025-06-14,-0.02,EUR\n2025-01-01,0.003,CNY\n", "utf-8"),
    ],
)
def test_a_ledger_as_people_save_it_gives_the_same_result(content, encoding):
    result, converted = convert(content, encoding=encoding)
    assert (result.exit_code, [line["converted"] for line in converted if line.get("converted")]) == (0, CONVERTED)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("03/04/2025;5;USD", "could be 2025-04-03 or 2025-03-04"),
        ("2025-06-13;1.234;USD", "could be 1.234 or 1234"),
        ("2025-06-13;5;$", "several currencies"),
        ("2025-06-13;€5;USD", "given as USD and as EUR"),
        ("2025-06-13;5 each;USD", "'each' after the amount"),
        ("2025-06-13;;USD", "no amount"),
        ("2025-02-30;5;USD", "is no date"),
        ("1980-01-02;5;USD", "1999"),
        ("2023-06-13;5;RUB", "no rate from RUB to CNY for 2023-06-13"),
        ("2025-06-13;5;USD;spilt", "more cells"),
    ],
)
def test_a_line_that_cannot_be_read_keeps_its_place_with_the_reason(line, reason):
    result, (failed, sound) = convert(f"date;amount;currency\n{line}\n2025-06-13;1;EUR\n")
    assert (result.exit_code, failed["converted"], sound["status"]) == (1, "", "converted")
    assert reason in failed["status"]


def test_another_cell_of_the_column_settles_what_one_leaves_open():
    _, (first, _) = convert("date;amount;currency\n06/03/2025;1.234;CNY\n13/03/2025;0,5;CNY\n")
    assert (first["rate_date"], first["converted"]) == ("2025-03-06", "1234.00")


def test_any_line_agrees_with_the_answer_to_the_same_question():
    chance, app = random.Random(5), App()
    entries = [
        (dt.date(2023, 12, 20) + dt.timedelta(chance.randrange(30)), Decimal(chance.randrange(10**7)) / 100, code)
        for code in ("USD", "JPY", "EUR", "GBP") * 8
    ]
    _, converted = convert("date,amount,currency\n" + "".join(f"{day},{size},{code}\n" for day, size, code in entries))
    answers = [app.call("fx_rate", base=code, quote="CNY", date=day, amount=size) for day, size, code in entries]
    assert [line["converted"] for line in converted] == [answer.calculations[-1]["result"] for answer in answers]
    assert len({line["receipt"] for line in converted}) <= 12


def test_at_adds_each_lines_later_value_and_its_gain():
    _, (line,) = convert("date,amount\n2026-03-02,100000\n", "--from", "USD", "--at", "2026-06-15")
    assert Decimal(line["gain"]) == Decimal(line["value_at"]) - Decimal(line["converted"])
    assert -12_560 < Decimal(line["gain"]) < -12_540


def test_no_cell_is_a_formula_and_the_input_is_never_overwritten(tmp_path):
    _, (line,) = convert("date,amount,currency,a,b\n2025-06-13,-5,USD,=1+1,-2+cmd\n")
    assert (line["amount"], line["a"], line["b"]) == ("-5", "'=1+1", "'-2+cmd")
    assert convert("date,amount,currency,a\n2025-06-13,5,USD,＝1\n")[1][0]["a"] == "'＝1"
    convert("date,amount,currency,a\n2025-06-13,5,USD,=1\n")
    assert run("convert", "in.csv", "--to", "CNY", "--out", "out.xlsx").exit_code == 0
    assert load_workbook("out.xlsx").active["D2"].data_type == "s"
    before = (tmp_path / "in.csv").read_bytes()
    assert run("convert", "in.csv", "--to", "CNY", "--out", "./in.csv").exit_code == 2
    assert (tmp_path / "in.csv").read_bytes() == before


def test_a_workbook_keeps_its_numbers_and_dates():
    book = Workbook()
    for row in (["Expenses"], [], ["日期", "金额", "币种"], [dt.date(2025, 6, 13), 1234.5, "USD"]):
        book.active.append(row)
    book.save("in.xlsx")
    assert run("convert", "in.xlsx", "--to", "人民币", "--out", "out.xlsx").exit_code == 0
    rows = list(load_workbook("out.xlsx").active.values)
    assert (rows[0][0], rows[3][0].date(), rows[3][1], rows[3][5]) == (
        "Expenses",
        dt.date(2025, 6, 13),
        1234.5,
        8866.48,
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "is empty"), ("when,amount\n", "name it with --date"), ("日期,金额,amount\n", "choose one with --amount")],
)
def test_unclear_headings_name_the_option(content, cause):
    assert cause in str(convert(content)[0].exception)


def altered(name, old, new):
    with ZipFile("evidence.zip") as source, ZipFile("altered.zip", "w") as copy:
        for each in source.namelist():
            copy.writestr(each, source.read(each).replace(old, new) if each == name else source.read(each))
    return run("verify", "altered.zip")


def test_the_evidence_verifies_and_any_change_is_caught(tmp_path, monkeypatch):
    convert(CLEAN + "soon,lunch,5,USD\n", "--evidence", "evidence.zip", "--at", "2025-12-31")
    verdict = run("verify", "evidence.zip")
    assert (verdict.exit_code, "3 lines" in verdict.stdout, "1 not converted" in verdict.stdout) == (0, True, True)
    for name, old, new, reason in [
        ("schedule.csv", b"8866.48", b"8866.49", "line 2 is not"),
        ("schedule.csv", b"hotel", b"motel", "schedule.csv has been changed"),
        ("receipts.jsonl", b"1.1512", b"1.1513", "receipts.jsonl has been changed"),
        ("seal.json", b'"not_converted": 1', b'"not_converted": 0', "the seal does not hold"),
    ]:
        verdict = altered(name, old, new)
        assert (verdict.exit_code, reason in verdict.stdout) == (1, True)
    (tmp_path / "keys.json").write_text(json.dumps(App().keys()))
    monkeypatch.setenv("TOOL_RECEIPTS_HOME", str(tmp_path / "auditor"))
    assert "not among the trusted" in run("verify", "evidence.zip").stdout
    assert run("verify", "evidence.zip", "--keys", "keys.json").exit_code == 0


def test_verify_reads_the_lines_of_a_batch():
    batch = run("ask", "--batch", "-", input='{"query": "100 USD to JPY on 2025-06-13"}\n' * 2).stdout
    assert run("verify", "-", input=batch).exit_code == 0
    verdict = run("verify", "-", input=batch + batch.replace("14,415", "14,416"))
    assert (verdict.exit_code, "line 3" in verdict.stdout) == (1, True)


@pytest.mark.parametrize(
    ("header", "cells", "options"),
    [
        ("Amount,Original amount,Original currency", "78.20,100,USD", ()),
        ("币种,原币金额,金额（本位币）", "USD,100,718.00", ()),
        ("Currency,Amount,Amount (home currency)", "USD,100,78.20", ()),
        ("Amount,Currency,Original amount,Original currency", "100,USD,90,EUR", ()),
        ("Amount,Currency,Original amount,Original currency", "90,EUR,100,USD", ("--amount", "Original amount")),
        ("Amount,Currency,Original amount,Original currency", "90,EUR,100,USD", ("--currency", "Original currency")),
    ],
)
def test_a_sum_given_twice_is_read_with_its_own_currency(header, cells, options):
    _, (line,) = convert(f"date,{header}\n2025-06-13,{cells}\n", *options)
    assert line["converted"] == "718.22"


@pytest.mark.parametrize(
    ("headings", "cause"),
    [
        ("Amount,Foreign amount", "choose one with --amount"),
        ("Amount (base currency)", "name it with --amount"),
        ("Amount (cents)", "whole units"),
        ("金额（分）", "whole units"),
    ],
)
def test_a_column_that_may_not_be_in_the_lines_currency_is_refused(headings, cause):
    assert cause in str(convert(f"date,currency,{headings}\n2025-06-13,USD,100\n")[0].exception)


def test_pence_are_not_pounds():
    assert convert("date,amount,currency\n2025-06-13,100,GBp\n")[1][0]["converted"] == ""


@pytest.mark.parametrize(
    ("title", "amount"),
    [("单位：万元", "1"), ("Amounts in thousands", "10"), ("Deals over $5 thousand", "10000"), ("单位：元", "10000")],
)
def test_a_scale_stated_above_the_header_applies(title, amount):
    _, (line,) = convert(f"{title}\ndate,amount,currency\n2025-06-13,{amount},USD\n", "--evidence", "evidence.zip")
    assert line["converted"] == "71822.45"
    assert b",10000,USD," in ZipFile("evidence.zip").read("schedule.csv")


def test_a_short_year_that_could_come_first_is_asked_about():
    ledger = "date,amount,currency\n25/06/13,1,CNY\n25/06/16,1,CNY\n"
    assert all("--date-order" in line["status"] for line in convert(ledger)[1])
    assert [line["rate_date"] for line in convert(ledger, "--date-order", "ymd")[1]] == ["2025-06-13", "2025-06-16"]
    _, british = convert("date,amount,currency\n13/06/25,1,CNY\n16/06/25,1,CNY\n")
    assert [line["rate_date"] for line in british] == ["2025-06-13", "2025-06-16"]


def test_the_output_keeps_its_link_and_its_privacy():
    Path("private.csv").touch(mode=0o600)
    Path("out.csv").symlink_to("private.csv")
    convert(CLEAN)
    assert "hotel" in Path("private.csv").read_text()
    assert Path("out.csv").stat().st_mode & 0o777 == 0o600


def test_what_is_no_ordinary_file_is_not_replaced():
    os.mkfifo("out.csv")
    Path("in.csv").write_text(CLEAN)
    assert run("convert", "in.csv", "--to", "CNY", "--out", "out.csv").exit_code == 2
    assert Path("out.csv").is_fifo()


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet1.xml"])
def test_a_damaged_workbook_is_named(part):
    book = Workbook()
    for row in (["date", "amount", "currency"], *[["2025-06-13", 1, "CNY"]] * 500):
        book.active.append(row)
    book.save("whole.xlsx")
    with ZipFile("whole.xlsx") as source, ZipFile("in.xlsx", "w") as copy:
        for each in source.namelist():
            copy.writestr(each, source.read(each)[: -300 if each == part else None])
    assert "in.xlsx" in str(run("convert", "in.xlsx", "--to", "CNY", "--out", "out.csv").exception)
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(("stored", "shown_as"), [(10, "#,##0"), (10_000, "#,##0,")])
def test_a_workbook_that_only_shows_thousands_is_not_scaled_again(stored, shown_as):
    book = Workbook()
    for row in (["date", "Amount ('000)", "currency"], ["2025-06-13", stored, "USD"]):
        book.active.append(row)
    book.active["B2"].number_format = shown_as
    book.save("in.xlsx")
    run("convert", "in.xlsx", "--to", "CNY", "--out", "out.csv")
    assert lines()[0]["converted"] == "71822.45"


@pytest.mark.parametrize(
    ("usual", "last", "converted"),
    [
        ((10, "0"), (10_000, "#,##0,"), "71822.45"),
        ((10_000, "#,##0,"), (10, "General"), ""),
        ((10_000, "#,##0,"), ("10", "@"), ""),
        ((10, "0"), (10_000_000, "0,,"), ""),
    ],
)
def test_each_cells_own_format_says_whether_it_is_stored_in_thousands(usual, last, converted):
    book = Workbook()
    book.active.append(["date", "Amount ('000)", "currency"])
    for row, (stored, shown_as) in enumerate([*[usual] * 130, last], start=2):
        book.active.append(["2025-06-13", stored, "USD"])
        book.active.cell(row, 2).number_format = shown_as
    book.save("in.xlsx")
    run("convert", "in.xlsx", "--to", "CNY", "--out", "out.csv")
    assert [line["converted"] for line in lines()[-2:]] == ["71822.45", converted]


def convert_formatted(heading, currency, stored, shown_as, *options, out="out.csv"):
    book = Workbook()
    for row in (["date", heading, "currency"], ["2025-06-13", stored, currency]):
        book.active.append(row)
    book.active["B2"].number_format = shown_as
    book.save("in.xlsx")
    run("convert", "in.xlsx", "--to", "CNY", "--out", out, *options)


@pytest.mark.parametrize(
    ("heading", "currency", "stored", "shown_as", "converted"),
    [
        ("amount", "", 200, '"€"#,##0.00', "1653.64"),
        ("amount", "EUR", 200, r"#,##0.00\ [$€-407]", "1653.64"),
        ("amount", "", -200, "[$EUR] #,##0;[Red]([$EUR] #,##0)", "-1653.64"),
        ("amount", "", 0, '_-[$€-2]* #,##0_-;-[$€-2]* #,##0_-;_-[$€-2]* "-"_-', "0.00"),
        ("amount", "", 200, '0"欧元"', "1653.64"),
        ("amount", "USD", 10_000, '"$"#,##0', "71822.45"),
        ("amount", "USD", 10_000, "#,##0.00_);(#,##0.00)", "71822.45"),
        ("amount", "USD", 10_000, "0.00E+00", "71822.45"),
        ("amount", "USD", 10_000, "#'##0.00", "71822.45"),
        ("amount", "USD", 10_000, '#,##0,"K"', "71822.45"),
        ("Amount ('000)", "USD", 10_000, '"$"0,"k"', "71822.45"),
        ("Amount ('000)", "", 10, "[$USD] 0", "71822.45"),
        ("金额", "", 1, '0"万美元"', "71822.45"),
        ("金额", "CNY", 10_000, r'0\.0,"万"', "10000.00"),
        ("金额（万元）", "", 1, '"¥"0.00', "10000.00"),
    ],
)
def test_a_cells_format_gives_its_currency_and_scale(heading, currency, stored, shown_as, converted):
    convert_formatted(heading, currency, stored, shown_as)
    assert (lines()[0]["converted"], lines()[0][heading]) == (converted, str(stored))


@pytest.mark.parametrize(
    ("heading", "currency", "shown_as", "options", "cause"),
    [
        ("amount", "USD", '"€"0', (), "given as USD and as EUR"),
        ("Amount (USD)", "", '"€"0', (), "given as EUR and as USD"),
        ("amount", "", '"€"0', ("--from", "USD"), "given as USD and as EUR"),
        ("amount", "USD", "[$$-C09]0", (), "given as USD and as AUD"),
        ("金额（元）", "", '"€"0', (), "given as EUR and as 元"),
        ("amount", "", '"$"0', (), "several currencies"),
        ("amount", "USD", '0" k€"', (), "'k€' in the amount's format"),
        ("amount", "USD", "0%", (), "'%' in the amount's format"),
        ("amount", "USD", '0.00" Cr"', (), "'Cr' in the amount's format"),
    ],
)
def test_a_format_that_leaves_doubt_is_flagged(heading, currency, shown_as, options, cause):
    convert_formatted(heading, currency, 200, shown_as, *options)
    assert (lines()[0]["converted"], cause in lines()[0]["status"]) == ("", True)


def test_a_workbook_keeps_its_numbers_formats():
    convert_formatted("amount", "", 200, '"€"0', out="out.xlsx")
    cell = load_workbook("out.xlsx").active["B2"]
    assert (cell.value, cell.number_format) == (200, '"€"0')


def test_a_cell_with_its_own_unit_takes_no_scale_from_the_heading():
    _, converted = convert("日期,金额（万元）\n2025-06-13,500元\n2025-06-13,5\n")
    assert [line["converted"] for line in converted] == ["500.00", "50000.00"]


def test_a_date_against_the_order_that_was_given_is_not_converted():
    assert "is no date" in convert("date,amount,currency\n12/25/2025,1,CNY\n", "--date-order", "dmy")[1][0]["status"]


def test_a_named_column_that_is_missing_is_quoted():
    result = convert("date,currency,amount\n2025-06-13,USD,100\n", "--amount", "Amt")[0]
    assert "no column is headed 'Amt'" in str(result.exception)
