"""Row labels and column headers, without their numbering, notes and units."""

import re
from functools import cache

from tool_receipts.documents.index_format import Name
from tool_receipts.documents.terms import DATA, label_terms, words
from tool_receipts.normalize.money_units import unit_pattern
from tool_receipts.normalize.reporting_periods import find_mentions, without_stated
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts_local.indexing.outline import without_numbering

_PREFIX = re.compile(r"^(?:[-–—－•·*\s]+|(?:其中|[加减減]|less|add|plus|of which) ?[:：]\s*)+", re.IGNORECASE)
_NOTE = re.compile(
    r"[(（][^()（）]*(?:填列|[号號]表示)[^()（）]*[)）]?|[(（\[](?:附?[注註]|note)? ?(?:[\d, ]{1,5}|[a-z])?[)）\]]"
    r"|(?:(?<=[\u3400-\u9fff)）])|(?<=[a-z]{4}))[1-9](?:,\d)?$|[*:：.\s]+$",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"[(（][^()（）]*[)）]")
_UNIT_WORDS = re.compile(r"单位|/ ?(?:股|share)|\b(?:in|of|except|amounts?|data)\b|[^\w]")
_PLAIN_HEADER = re.compile(
    r"金额|余额|发生额|绝对[值量]|数值|数额|当月|全年|未?经审[核计]|实际|截至|止|于|会计年度|年度|合并|本集团|调整[前后]|重述[前后]|经重[述列]|^\s*[数末度]\s*$"
    r"|\b(?:fiscal|(?:financial|full)(?=[ -]year)|(?:\d+[ -])?weeks?|years?|periods?|end(?:ed|ing|)|notes? \d+"
    r"|as (?:of|at)|amounts?|value$|(?:un)?audited"
    r"|actual|consolidated|group|(?:as )?restated|except.*|in|fy)\b"
)
_CHINESE_PART = re.compile(r"[\u3400-\u9fff].*")
_AS_AT = re.compile(r"\bas (?:at|of)\b")
_ABBREVIATED = re.compile(r"([a-z])[^()]+\((\1[a-z]{1,6})\)(.*)")
_LONGEST_LABEL = 200


def _without_units(text: str) -> str:
    def kept(match: re.Match[str]) -> str:
        folded = fold(match[0])
        return (
            ""
            if unit_pattern().search(folded) and len(_UNIT_WORDS.sub("", unit_pattern().sub("", folded))) < 3
            else match[0]
        )

    return _BRACKETS.sub(kept, text)


def _keys(folded: str) -> list[str]:
    """The whole label, the label without its brackets or by its initials, and each language of one that is in two."""
    forms = [folded, _BRACKETS.sub(" ", folded)]
    if abbreviated := _ABBREVIATED.fullmatch(folded):
        forms.append(abbreviated[2] + abbreviated[3])
    chinese = _CHINESE_PART.search(forms[1])
    if chinese and re.search("[a-z]{5}", forms[1][: chinese.start()]):
        forms += [chinese[0], forms[1][: chinese.start()]]
    keys = dict.fromkeys(" ".join(label_terms(form)) for form in forms)
    return [key for key in keys if key]


@cache
def _also_known_as() -> dict[str, str]:
    sections = read_word_list(DATA / "whole_labels.txt")
    return {" ".join(label_terms(phrase)): section.value for section in sections for phrase in section.phrases}


def row_name(label: str) -> Name:
    text = label[:_LONGEST_LABEL]
    text = _without_units(_NOTE.sub("", _PREFIX.sub("", without_numbering(_PREFIX.sub("", text))))).strip()
    text = re.sub(r"(?<=[\u3400-\u9fff]) +(?=[\u3400-\u9fff])", "", text)
    folded = re.sub("^(?:截至)?报告期[末内]", "", fold(text))
    found = find_mentions(folded)
    # 期末现金余额 keeps its 期末, as it has an opening twin, but a date is matched as a period.
    keys = _keys(_AS_AT.sub(" ", found.rest) if found.years or found.days else folded)
    if found.offsets == [0] and not found.marks and not text.isascii():
        keys += [key for key in _keys(found.rest) if key not in keys and "@" in key and " " in key]
    return Name(text, [*keys, *(_also_known_as()[key] for key in keys if key in _also_known_as())])


def column_name(header: str) -> Name:
    """With no keys if the header gives only a period or a unit."""
    text = _without_units(_NOTE.sub("", header[:_LONGEST_LABEL])).strip()
    found = find_mentions(fold(text))
    rest = unit_pattern().sub(" ", found.rest.replace("单位", " "))
    whole = _keys(rest) if "实际" in rest else []
    if any(term.startswith("@") and term != "@consolidated" for term in label_terms(rest)):
        rest = re.sub(r"金额|\bamounts?\b", " ", rest)
    else:
        rest = _PLAIN_HEADER.sub(" ", _PLAIN_HEADER.sub(" ", rest))
    keys = _keys(rest)
    # A cell has its own period, so "2018 sales" and "2019 sales" are one column over two years.
    timeless = without_stated(text).strip(" ,-")
    return Name(timeless if keys and words(fold(timeless)) == words(found.rest) else text, keys and [*whole, *keys])
