"""Amounts of money that a sentence names: 2025年实现营业收入12.5亿元, "revenue for 2025 was $3.2 million"."""

import re
from collections.abc import Iterator

from tool_receipts.documents.index_format import Cell, Name, Row, Standing
from tool_receipts.documents.terms import has_han
from tool_receipts.documents.word_patterns import any_of
from tool_receipts.normalize.dates.stated import find_stated
from tool_receipts.normalize.money_units import Amount, find_amounts
from tool_receipts.normalize.printed import is_printed
from tool_receipts.normalize.reporting_periods import Mentions, find_mentions, period_of
from tool_receipts.normalize.text import blanked, fold
from tool_receipts_local.indexing.decimal_mark import with_decimal_points
from tool_receipts_local.indexing.figures.labels import row_name
from tool_receipts_local.indexing.figures.measures import settled
from tool_receipts_local.indexing.figures.tables import LONGEST_VALUE, caption_terms
from tool_receipts_local.indexing.outline import Outline
from tool_receipts_local.indexing.places import unmarked
from tool_receipts_local.indexing.source import Profile

_CLAUSE_END = re.compile(r"[;。、]|,(?! [a-z -]+ and )|\d[^,;]*?,? and\b")
"""A comma or an "and" within a name, as in "selling, general and administrative", ends nothing."""
_LEADING = re.compile(
    r"^(?:[\s*,-]|截至|截止|预计|预期|计划|力争|[末底]|全年|其中:?|年度?|本?公司|本?集团"
    r"|[共累合]计|共|实现|完成|录得|取得|的|\d{4} ?(?:年度?)?|\d+ ?[月日]|报告期内?|本[期年]"
    r"|(?:in|for|the|our|its|we|company|group|had|has|have|reported|recorded|recogni[sz]ed|incurred|there|was|were|an?|fiscal|year)\b|'s)+"
)
_LINK = re.compile(
    r"(?:[\s*:]|为|是|达到?|合计|共计|余额|金额|约|人民币|\d{4}"
    r"|\b(?:was|were|is|of|reached|totall?ed|amounted to|came to|in|for|fiscal|year)\b)+$"
)
_DATE = r"(?:fiscal (?:years? )?)?\0+(?:(?:,| of)? \0+)*"
"""In a text whose stated periods are masked."""
_WHEN = re.compile(
    rf"\b(?:as (?:of|at)|at|in|for|during) (?:the )?(?:(?:fiscal )?years? ended )?{_DATE}(?:(?:,? and|,) {_DATE})*"
    r"|,? respectively\b,?|\bapproximately\b|分别"
)
_SCALE = r" ?(?:thousand|million|billion|bn|[mk]|[千百]?[万亿]?[美港欧]?元)?"
_NEXT_IN_A_LIST = re.compile(rf"{_SCALE}(?:,? and |, ?|[、和及与] ?)(?:人民币)?")
_COMPARATIVE = re.compile(rf"{_SCALE} ?\((?:19|20)\d\d ?(?:年度?)?: ?(?:人民币)?")
_SEQUEL = re.compile(
    rf"{_SCALE}\)? +((?:of|for|on|from|under|against|related|relating|associated|accrued|attributable) "
    r"(?!which|the (?:\w+ ){0,2}(?:year|half|quarter|month|period))"
    r"(?:[^,;.$]|\.(?=\w| [a-z]))+?)(?= (?:that|which) |[,;]|(?: and(?: an?)?)? ?\$|\.(?!\w| [a-z])|$)"
)
_PROVISO = re.compile(r"(?:^|[,;] ?)(?:excluding|except|without|if|assuming|on a|不含|不包括|剔除|若|如果|假设)")
"""After such a clause, an amount is not simply what its own clause calls it."""
_NOTE_MARK = re.compile(r"\[\^?\w{1,3}\]|(?<=\d)[⁰¹²³⁴-⁹]+")
_SHORTEST_LABEL, _LONGEST_LABEL, _LONGEST_IN_ENGLISH = 2, 40, 120


def _end_of(amount: Amount, text: str) -> int:
    return text.index(amount.printed, amount.start) + len(amount.printed)


def _runs(text: str, folded: str) -> list[list[Amount]]:
    """The amounts, with those together that are a list, or a figure and that of the year before in brackets."""
    runs: list[list[Amount]] = []
    for amount in find_amounts(text):
        between = folded[_end_of(runs[-1][-1], text) : amount.start] if runs else "."
        if _NEXT_IN_A_LIST.fullmatch(between) or _COMPARATIVE.fullmatch(between):
            runs[-1].append(amount)
        else:
            runs.append([amount])
    return runs


def _timeless(folded: str) -> str:
    dates = ((each.start, each.end) for each in find_stated(folded))
    return blanked(folded, (when.span() for when in _WHEN.finditer(blanked(folded, dates, "\0"))))


def _label(run: list[Amount], text: str, folded: str, profile: Profile) -> str:
    """What stands before the amounts in their clause, and what narrows it after them: "… related to leases"."""
    timeless = _timeless(folded)
    before = timeless[: run[0].start]
    clause = max((match.end() for match in _CLAUSE_END.finditer(before)), default=0)
    if _PROVISO.search(before, 0, clause):
        return ""
    leading, link = _LEADING.match(before[clause:]), _LINK.search(before, max(clause, len(before) - 100))
    spans = [(clause + (leading.end() if leading else 0), link.start() if link else len(before))]
    if sequel := _SEQUEL.match(timeless, _end_of(run[-1], text)):
        spans.append(sequel.span(1))
    shown = "".join(" " if kept == " " else letter for letter, kept in zip(text, timeless, strict=True))
    subject, *rest = (shown[start:end].strip() for start, end in spans)
    if subject.isascii() and not (link and link[0].strip() if subject else sequel and sequel[1].startswith("of ")):
        return ""
    label = " ".join(" ".join([subject, *rest]).removeprefix(" of ").split())
    for company in profile.company_names:
        label = re.sub(rf"^{re.escape(company)}(?:的|实现|'s )?", "", label)
    fits = _SHORTEST_LABEL <= len(label) <= (_LONGEST_IN_ENGLISH if label.isascii() else _LONGEST_LABEL)
    return label if fits and not any_of("not_a_level").search(fold(subject or label)) else ""


def _dated_alone(amount: Amount, folded: str) -> list[Mentions]:
    """The nearest year before the amount is its own. A sentence with just one year may give it later."""
    before = folded[: amount.start]
    nearest_first = map(find_mentions, (re.split("[,;。、]", before)[-1], before, folded))
    found = next((found for found in nearest_first if len(set(found.years)) == 1), None)
    if found is None and find_mentions(folded).years:
        return []
    return [found or find_mentions(before)]


def _dated_in_turn(count: int, folded: str) -> list[Mentions]:
    """As many years as amounts, in the same order. Nothing if the sentence has more to tell them apart by."""
    found = find_mentions(folded)
    if not count == len(found.years) == len(set(found.years)) or found.months or len(found.days) not in (0, 1, count):
        return []
    days = found.days * count if len(found.days) == 1 else found.days
    return [found._replace(years=[year], days=days[at : at + 1]) for at, year in enumerate(found.years)]


def _dated(run: list[Amount], text: str, folded: str) -> list[Mentions]:
    is_in_turn = "respectively" in folded or "分别" in folded
    if len(run) == 1:
        return [] if is_in_turn else _dated_alone(run[0], folded)
    if _COMPARATIVE.match(folded, _end_of(run[0], text)):
        return _dated_in_turn(len(run), folded[: run[-1].start])
    # A year that follows in other words, as in "which expire in part by 2030", is not an amount's own.
    has_other_years = find_mentions(_timeless(folded)[_end_of(run[-1], text) :]).years
    return _dated_in_turn(len(run), folded) if is_in_turn and not has_other_years else []


def rows_in_sentence(start: int, quote: str, page: int | None, outline: Outline, profile: Profile) -> Iterator[Row]:
    text = with_decimal_points(
        _NOTE_MARK.sub(lambda mark: " " * len(mark[0]), unmarked(quote)), has_comma=profile.has_decimal_comma
    )
    folded, marks = fold(text), ["parent"] * outline.is_parent_only

    def cell_of(amount: Amount, found: Mentions) -> Cell:
        period = period_of(found, profile.period) or (profile.period if profile.period.year else None)
        if period and any_of("planned").search(folded[: amount.start]):
            period = period._replace(forecast=True)
        at = text.index(amount.printed, amount.start)
        printed, value = quote[at : at + len(amount.printed)], fold(amount.printed).replace(",", "")
        unit = settled(amount.unit, profile)
        if outline.is_scaled_throughout and not unit.power and not has_han(quote) and "." not in printed:
            unit = unit._replace(power=None)  # "Dollars in thousands" may hold for sentences too.
        return Cell(printed, value, period, unit, [], marks, start + at)

    for run in _runs(text, folded):
        label = _label(run, text, folded, profile)
        if not label or not (name := row_name(label)).keys:
            continue
        cells = list(map(cell_of, run, _dated(run, text, folded)))
        # In "$3 and $4 million" the first amount's scale is not its own.
        is_one_unit = len({bool(cell.unit.power) for cell in cells}) == 1
        if is_one_unit and all(
            len(each.value) <= LONGEST_VALUE and is_printed(each.value, each.printed, quote) for each in cells
        ):
            caption = caption_terms(outline.headings[-3:], profile)
            yield Row(
                profile.source,
                -1 - start,
                page,
                start,
                quote,
                "",
                Standing.PROSE,
                [name],
                Name("", []),
                caption,
                "",
                cells,
            )
