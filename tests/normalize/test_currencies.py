import datetime as dt

import iso4217
import pytest

from tool_receipts.asker import Asker
from tool_receipts.normalize.currencies import currency, home_currency, read_currency

ISO_CODES = sorted({entry.code for entry in iso4217.Currency} - {"XTS", "XXX"})


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (" usd ", "USD"),
        ("ＵＳＤ", "USD"),
        ("美金", "USD"),
        ("日圓", "JPY"),
        ("Swiss francs", "CHF"),
        ("HK$", "HKD"),
        ("quid", "GBP"),
        ("pounds", "GBP"),
        ("离岸人民币", "CNH"),
        ("Japan", "JPY"),
        ("克朗", "SEK NOK DKK CZK ISK"),
        ("¥", "CNY JPY"),
        ("bitcoin", ""),
        ("", ""),
    ],
)
def test_a_name_is_read(text, codes):
    assert read_currency(text) == tuple(codes.split())


def test_a_dollar_sign_is_shared_and_most_likely_american():
    assert read_currency("$")[:2] == ("USD", "CAD")


def test_every_iso_currency_is_known_by_its_code():
    assert [code for code in ISO_CODES if read_currency(code.lower()) != (code,) or not all(currency(code).name)] == []


@pytest.mark.parametrize(("code", "digits"), [("JPY", 0), ("USD", 2), ("KWD", 3), ("IDR", 2), ("HUF", 2)])
def test_minor_units_are_isos_and_not_the_customary_ones(code, digits):
    assert currency(code).minor_unit == digits


def test_an_ended_currency_names_its_last_day_and_successor():
    assert currency("HRK")[3:] == (dt.date(2022, 12, 31), "EUR")
    assert currency("EUR").ended is None
    assert currency("ABC") is None


@pytest.mark.parametrize(
    ("timezone", "lang", "given", "home"),
    [
        ("Europe/London", "zh", None, "CNY"),
        ("Asia/Taipei", "zh-Hant", None, "TWD"),
        ("Europe/Berlin", "en", None, "EUR"),
        ("Asia/Shanghai", "zh", "SGD", "SGD"),
        ("UTC", "en", None, None),
    ],
)
def test_the_home_currency(timezone, lang, given, home):
    assert home_currency(Asker(dt.datetime(2027, 1, 4, tzinfo=dt.UTC), timezone, lang, currency=given)) == home
