"""Compiles currencies from ISO 4217 (codes, minor units) and CLDR (names, countries)."""

import json
from collections import defaultdict
from importlib.metadata import version

import iso4217
from babel import Locale
from babel.core import get_global

from tool_receipts.normalize.currencies import CURRENCIES, EVERYDAY_NAMES, OFFICIAL_NAMES
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list

CHINESE = [Locale.parse(name) for name in ("zh", "zh_Hant", "zh_Hant_HK")]
ENGLISH = Locale("en")

# The last day before the successor took over. CLDR gives the end of dual circulation instead.
ENDED = {
    **dict.fromkeys("ATS BEF DEM ESP FIM FRF IEP ITL LUF NLG PTE".split(), ("1998-12-31", "EUR")),  # noqa: SIM905
    "GRD": ("2000-12-31", "EUR"), "SIT": ("2006-12-31", "EUR"), "CYP": ("2007-12-31", "EUR"),
    "MTL": ("2007-12-31", "EUR"), "SKK": ("2008-12-31", "EUR"), "EEK": ("2010-12-31", "EUR"),
    "LVL": ("2013-12-31", "EUR"), "LTL": ("2014-12-31", "EUR"), "HRK": ("2022-12-31", "EUR"),
    "BGN": ("2025-12-31", "EUR"), "TRL": ("2004-12-31", "TRY"), "ROL": ("2005-06-30", "RON"),
    "BYR": ("2016-06-30", "BYN"), "VEF": ("2018-08-19", "VES"), "ZMK": ("2012-12-31", "ZMW"),
    "MRO": ("2017-12-31", "MRU"), "STD": ("2017-12-31", "STN"), "SLL": ("2022-06-30", "SLE"),
    "ZWL": ("2024-04-04", "ZWG"), "ANG": ("2025-03-30", "XCG"),
}  # fmt: skip
NOT_MONEY = {"XTS", "XXX"}
# Metals and units of account: their names (gold, 银, sucre) are not currencies in a question.
CODE_ONLY = {"XAU", "XAG", "XPT", "XPD", "XSU", "XUA", "XAD", "XBA", "XBB", "XBC", "XBD", "COU", "CHE", "CHW"}
DISPLAY_ZH = {
    "AUD": "澳元",
    "CAD": "加元",
    "CNH": "离岸人民币",
    "IDR": "印尼盾",
    "MOP": "澳门元",
    "XAD": "阿拉伯记账第纳尔",
}
DISPLAY_EN = {"CNH": "Offshore Chinese Yuan", "XAD": "Arab Accounting Dinar"}
# Codes that are seldom anything else. The others (ALL, TRY, PHP, CAD) need the company of an amount or a currency.
PLAIN_CODES = {
    "USD", "EUR", "GBP", "JPY", "CNY", "CNH", "HKD", "TWD", "KRW", "AUD", "NZD", "SGD", "CHF", "THB", "MYR", "IDR",
    "VND", "INR", "MXN", "BRL", "ZAR", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "AED", "NGN", "PKR", "EGP", "UAH",
}  # fmt: skip
# Codes that are common words count only in capitals, or in a pair.
WORD_CODES = {
    "ALL", "TRY", "TOP", "CUP", "MAD", "PEN", "BOB", "GEL", "MOP", "RUB", "SOS", "COP", "BAM", "RON", "AMD", "STD",
    "DOP", "YER", "LAK", "ERN", "ANG", "SIT", "EEK", "ESP", "DEM", "ATS", "CHE", "BSD", "SVC", "SDG", "SRD", "TMT",
}  # fmt: skip


def currency_rows() -> dict[str, list[object]]:
    minor_units = {entry.code: entry.exponent for entry in iso4217.Currency if entry.code not in NOT_MONEY}
    minor_units = dict.fromkeys([*ENDED, "CNH"], 2) | minor_units
    return {
        code: [
            DISPLAY_ZH.get(code) or CHINESE[0].currencies[code],
            DISPLAY_EN.get(code) or ENGLISH.currencies[code],
            4 if digits is None else digits,
            *ENDED.get(code, (None, None)),
        ]
        for code, digits in sorted(minor_units.items())
    }


def country_currencies() -> dict[str, str]:
    countries = {}
    for country, history in sorted(get_global("territory_currencies").items()):
        current = [code for code, _, end, tender in history if tender and not end]
        if current and country != "EU":
            countries[country] = next((code for code in current if code.startswith(country)), current[0])
    return countries


def official_names(code: str) -> set[str]:
    plurals = ENGLISH._data["currency_names_plural"].get(code, {}).values()
    names = {locale.currencies.get(code, "") for locale in (*CHINESE, ENGLISH)} | set(plurals)
    return set() if code in CODE_ONLY else names


def word_list(codes: list[str], countries: dict[str, str]) -> dict[str, set[str]]:
    sections: dict[str, set[str]] = defaultdict(set)
    for code in codes:
        kind = "currency" if code in PLAIN_CODES else "currency_word" if code in WORD_CODES else "currency_weak"
        sections[f"{kind} {code}"].add(code)
        sections[f"currency {code}"] |= official_names(code)
        adjective = ENGLISH.currencies.get(code, "").rpartition(" ")[0]
        if code in countries.values() and not code.startswith("X"):
            sections[f"origin {code}"].add(adjective)
    for country, code in countries.items():
        sections[f"origin {code}"] |= {locale.territories.get(country, "") for locale in (CHINESE[0], ENGLISH)}
    return sections


def main() -> None:
    sources = {name: version(name) for name in ("babel", "iso4217")}
    rows, countries = currency_rows(), country_currencies()
    table = {"format": 1, "sources": sources, "currencies": rows, "countries": countries}
    CURRENCIES.write_text(json.dumps(table, ensure_ascii=False).replace("], ", "],\n") + "\n", "utf-8")

    taken = {phrase for section in read_word_list(EVERYDAY_NAMES) for phrase in section.phrases} | {""}
    lines = [f"# Compiled by scripts/data/currencies.py from {json.dumps(sources)}."]
    for header, names in sorted(word_list(list(rows), countries).items()):
        phrases = sorted({fold(name) for name in names if not set(name) & set("()（）,")} - taken)
        taken.update(phrases)
        lines += [f"[{header}] {', '.join(phrases)}"] if phrases else []
    OFFICIAL_NAMES.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
