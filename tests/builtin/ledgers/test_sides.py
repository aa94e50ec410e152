"""Debits and credits, and money in and out."""

import pytest

from tests.support.ledgers import convert, seal, sealed, two_lines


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


def test_a_receipts_number_is_no_money_in():
    convert(two_lines("Receipt,Expense", "1041,100"), "--amount", "Expense")
    assert sealed() == {"USD": 100}
