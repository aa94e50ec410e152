"""What is asked of a rate: its kind, and which of a period's figures."""

from collections.abc import Sequence
from typing import NamedTuple

from tool_receipts.builtin.fx_rate.binding.digit_dates import digit_dates
from tool_receipts.builtin.fx_rate.calls import SERIES
from tool_receipts.normalize.dates import DateMention
from tool_receipts.normalize.dates.periods import UNITS
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Hit, Reading, Span

MOVES = frozenset({"change", "rose", "fell"})
EDGES = ("period_end", "period_start")
KINDS = ("central_parity", "fx_kind")

_WANTED_ANYWHERE = frozenset({"bank_price", "predict", "unofficial"})
_WANTS = _WANTED_ANYWHERE | {"trend", "future", "lately", "compare", "fx_forward", "fx_ecb"}
_TERMS = ("fx_focus", *EDGES, *KINDS, *_WANTS)
_BEFORE_A_VERB = frozenset({"", "to", "i", "we", "please", "and", "then", ",", "."})
_AMOUNT_STARTS = frozenset("123456789$€£¥")
_EDGE_VERBS = {
    **dict.fromkeys(("close", "closed", "finish", "finished", "end", "ended"), "period_end"),
    **dict.fromkeys(("open", "opened", "start", "started", "begin", "began"), "period_start"),
}
_VERB_BEFORE = lazy_pattern(r"\b([a-z]+)(?: out)?(?: at)?(?: in| for)?(?: the)? $")
_EVERY = {
    "daily": ("天|日", "day", "daily"),
    "weekly": ("(?:周|星期)(?![一二三四五六日末])", "week", "weekly"),
    "monthly": ("月份?", "month", "monthly"),
    "quarterly": ("季度?", "quarter", "quarterly"),
    "yearly": ("年度?", "year", "yearly|annual"),
}
_SIGNS_OF_A_SERIES = frozenset(
    {*"每各逐分按月季年", "each", "every", "per", "by", "end", "ends", "annual", "eom", *SERIES}
)
_SERIES = lazy_pattern(
    "|".join(
        rf"(?P<{name}>(?:每一?个?|各个?|逐|分)(?:{zh})|按(?:{zh})(?=[的列看分给统汇算计平])"
        rf"|\b(?:(?:each|every|per|by) {en}|{en}[- ]by[- ]{en}|{adverb})\b)"
        for name, (zh, en, adverb) in _EVERY.items()
    )
)
_IMPLIED_SERIES = lazy_pattern(
    r"(?<![\d一二三四五六七八九十上本这当去今前个])(?:(?P<monthly>月度|月(?=均|平均|[末底]))|(?P<quarterly>季度?(?=均|平均|末|汇率|走势))"
    r"|(?P<yearly>年(?=均|[末底])))"
)
_ENDS = lazy_pattern(
    r"\b(end[- ]of[- ]|(?=eom))?(?:(?P<monthly>month|eom)|(?P<quarterly>quarter)|(?P<yearly>year))(?(1)|[- ]ends?)\b"
)
_ALL_OF_A_YEAR = lazy_pattern(r"(?<=年)的?(?:(?P<monthly>(?:12|十二)个月)|(?P<quarterly>[4四]个季度))")
_END_AFTER = lazy_pattern(r"的?(?:[月季年]?[末底]|最后一(?:天|日|个(?:工作|交易|公布)日))|'?s?[- ]end\b")
_END_BEFORE = lazy_pattern(r"\b(?:end|close|last (?:\w+ )?day) of $")
_ONE_DAY_BEFORE = lazy_pattern(r"\b(?:first|start|beginning|middle|\d+(?:st|nd|rd|th))(?: \w+){0,2} of $")
_OF_THE_RATE = lazy_pattern(r"的?(?:平均|均|汇率|[末底])|(?:'s)? (?:average|mean|closing|(?:exchange )?rate)")
_IN_PER_CENT = lazy_pattern(r"%|百分(?:之|比|点)|[几少]个点|\bper ?cent(?:age)?\b|\bpct\b")


class Terms(NamedTuple):
    focus: list[str]
    wants: frozenset[str]
    """The tags that shape the request."""
    kind: str | None
    used: list[Span]


class Series(NamedTuple):
    start: int
    end: int
    focus: list[str]


def terms_of(reading: Reading, request: Sequence[Span], series: Series | None = None) -> Terms:
    """`request` is the words that ask. Terms in other clauses are part of the story."""
    verbs = _edge_verbs(reading)
    if not (series or verbs or reading.has(*_TERMS)):
        return Terms([], frozenset(), None, [])
    hits = _focus_hits(reading, request) + verbs
    focus = [hit.value if hit.tag == "fx_focus" else hit.tag for hit in hits]
    if not MOVES.isdisjoint(focus) and (
        reading.has("how_much") or "how" in reading.tokens or not reading.asking or {"rose", "fell"} <= set(focus)
    ):
        focus = ["change" if want in MOVES else want for want in focus]
    used: list[Span] = [*hits]
    if not MOVES.isdisjoint(focus) and (per_cent := _IN_PER_CENT.search(reading.folded)):
        used.append(Extent(*per_cent.span()))
        focus = ["change" if want in MOVES else want for want in focus]
    if series:
        # A "daily average" is only an average.
        focus += [] if focus and series.focus == ["daily"] else series.focus
        used.append(series)
    wanted = _wanted_hits(reading, request)
    kinds = reading.asked(reading.all(*KINDS), request)[:1]
    used += [*kinds, *(hit for hit in wanted if hit.tag != "compare" or not MOVES.isdisjoint(focus))]
    kind = (kinds[0].value or kinds[0].tag) if kinds and not _is_any_fixing(reading, kinds[0]) else None
    return Terms(list(dict.fromkeys(focus)), frozenset(hit.tag for hit in wanted), kind, used)


def _is_any_fixing(reading: Reading, kind: Hit) -> bool:
    """The bare word means the central parity only where the yuan can be meant: not in "the EUR/TRY fixing"."""
    names = reading.values("currency", "currency_weak", "currency_word")
    return reading.said(kind).lower() == "fixing" and len(names) > 1 and not any("CN" in name for name in names)


def _focus_hits(reading: Reading, request: Sequence[Span]) -> list[Hit]:
    hits = [hit for hit in reading.all("fx_focus", *EDGES) if not _takes_an_object(reading, hit)]
    hits = [hit for hit in hits if hit.tag == "fx_focus" or _is_an_edge(reading, hit)]
    return reading.asked(hits, [*request, *(hit for hit in hits if _is_a_clause(reading, hit))])


def _edge_verbs(reading: Reading) -> list[Hit]:
    """A rate may close, finish or open a period: "what did EUR/NOK close April at"."""
    if not reading.dates or _EDGE_VERBS.keys().isdisjoint(reading.tokens):
        return []
    verbs = (_VERB_BEFORE.search(reading.folded, 0, date.start) for date in reading.dates if date.when.grain != "day")
    return [Hit(*verb.span(), _EDGE_VERBS[verb[1]], "") for verb in verbs if verb and verb[1] in _EDGE_VERBS]


def _takes_an_object(reading: Reading, hit: Hit) -> bool:
    """A rate moves, but not as in "dropped a zero" and "change 500 USD"."""
    is_a_command = reading.folded[hit.start : hit.end] == "change" and reading.word_before(hit.start) in _BEFORE_A_VERB
    return bool(reading.after(hit.end, "slip")) or (is_a_command and reading.word_after(hit.end)[:1] in _AMOUNT_STARTS)


def _is_a_clause(reading: Reading, hit: Hit) -> bool:
    """Keywords are typed apart: 2025Q2 欧元 均价."""
    start, end = reading.clause_span(reading.clause(hit))
    return reading.folded[start:end].strip(" ,?。") == reading.folded[hit.start : hit.end]


def _is_an_edge(reading: Reading, hit: Hit) -> bool:
    """Not in "my year-end bonus", nor where it only starts a period: 年初至今."""
    if any(date.start <= hit.start < date.end and date.when.grain != "day" for date in reading.dates):
        return False
    return reading.after(hit.start, "fx") is not None or any(date.part != "now" for date in reading.dates)


def _wanted_hits(reading: Reading, request: Sequence[Span]) -> list[Hit]:
    # "The yen vs the euro" compares no days.
    hits = [hit for hit in reading.all(*_WANTS) if hit.tag != "compare" or not _joins_a_pair(reading, hit)]
    if not hits or not reading.pauses:
        return hits
    clauses = reading.clauses(request) or {0}
    return [hit for hit in hits if hit.tag in _WANTED_ANYWHERE or hit.tag == "fx_ecb" or reading.clause(hit) in clauses]


def _joins_a_pair(reading: Reading, hit: Hit) -> bool:
    return any(reading.after(hit.end + gap, "currency", "currency_weak") for gap in (0, len(" the")))


def series_of(reading: Reading, request: Sequence[Span], *, has_sum: bool) -> Series | None:
    """每月平均, "month-end rates for 2025". Not the monthly of a rent."""
    if _SIGNS_OF_A_SERIES.isdisjoint(reading.tokens):
        return None
    folded = reading.folded
    for stated, found in ((True, _SERIES), (True, _ALL_OF_A_YEAR), (False, _ENDS), (False, _IMPLIED_SERIES)):
        if not (match := found.search(folded)):
            continue
        (start, end), focus = match.span(), [match.lastgroup or ""]
        closing = _END_AFTER.match(folded, end) or _END_BEFORE.search(folded, max(0, start - 30), start)
        if closing or found is _ENDS:
            focus.append("period_end")
            start, end = (min(start, closing.start()), max(end, closing.end())) if closing else (start, end)
        series = Series(start, end, focus)
        is_undated = found is _IMPLIED_SERIES and len(focus) == 1 and "度" in match[0] and not reading.dates
        if not (stated or is_undated) and not _spans_several(reading.dates + reading.once(digit_dates), series):
            continue
        is_of_the_rate = len(focus) > 1 or not has_sum or _OF_THE_RATE.match(folded, end)
        if is_of_the_rate and reading.asked([series], request):
            return series
    return None


def names_one_day_of_each(reading: Reading, series: Series, dates: Sequence[DateMention]) -> bool:
    """每月1号 and "the first of every month" are no series that is known."""
    before = _ONE_DAY_BEFORE.search(reading.folded, max(0, series.start - 30), series.start)
    return bool(before) or any(date.when.cycle in ("week", "month") for date in dates)


def _spans_several(dates: Sequence[DateMention], series: Series) -> bool:
    """Whether a longer period is named apart from it: "year-end rates, 2020 to 2024", but not "year-end 2024"."""
    shorter = UNITS[: UNITS.index(SERIES[series.focus[0]]) + 1]
    return any(date.when.grain not in shorter and not date.start <= series.start < date.end for date in dates)
