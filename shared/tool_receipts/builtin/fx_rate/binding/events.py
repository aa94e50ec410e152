"""The days of an invoice and its payment: which one's rate is meant, and what the money gained between them."""

import re
from typing import Literal, NamedTuple

from tool_receipts.builtin.fx_rate.binding.dates import in_their_year, is_a_rate
from tool_receipts.builtin.fx_rate.binding.money import BY_START, Money
from tool_receipts.builtin.fx_rate.binding.names import moneys_in
from tool_receipts.normalize.dates import DateMention, Prefer, find_dates
from tool_receipts.normalize.dates.combine import derived, pinned
from tool_receipts.normalize.dates.periods import one_day
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Reading, Span, covered
from tool_receipts.reading.when import When, plausible_dates, unread

_BOOKING = (
    r"开的?发?票|发票|[入记挂出]的?账|账单|确认(?:收入)?|签的?(?:约|订|合同)?|合同|下的?单|订单|发货|出货|立账|买入|换的"
    r"|\b(?:invoic|book|bill|record|recogni[sz]|sign|order|contract|issu|rais|shipp)(?:e|ed|ing|ment)?\b"
)
_SETTLING = (
    r"收到?的?[款汇钱]|收到|收了|到账|回款|付[款汇清了的]?|支付|结[算汇清]|还[款清的了]|打[款了来]|汇[来款入]|扣[款了]|汇出|重估|到期|收回|换回|卖[出掉]|(?:要是|如果)?[放拿留]到|(?:一直)?没(?:结汇|换|动)|才结"
    r"|\b(?:paid|pay(?:ment|s)?|settle(?:d|ment)?|receipt|received|collected|repaid|cleared|charged?|due|sold|revalu\w+)\b"
)
_EITHER = f"(?P<booking>{_BOOKING})|(?P<settling>{_SETTLING})"
_EVENT = lazy_pattern(_EITHER)
_ITS_DAY = lazy_pattern(
    rf"(?:{_EITHER})(?:的?[那当]一?[天日]|(?:日期?|时)(?=的?(?:汇率|中间价|即期|牌价|算|折|合|是多少))"
    r"|[- ](?:date|day)\b(?! ?(?:is|was|of|:|\d)))"
)
_THE_DAY_OF = lazy_pattern(
    rf"\b(?:day|date) (?:of (?:the )?|(?:it was|i was|we were|i|we|they) (?:got )?)(?:{_EITHER})"
)
_COUNTED_ON = lazy_pattern(r"(?:后|later)$|^(?:after|再?过|第二天|次日|隔天|翌日|the (?:next|following) (?:day|week))")
_MAY_COUNT_ON = lazy_pattern(r"[后过次隔翌]|第二天|later|after|next day|following")
_IN_WORKING_DAYS = lazy_pattern(
    r"[\d一二两三四五六七八九十]+ ?个?(?:工作|交易|营业)日[之以]?后|\bt ?\+ ?\d+"
    r"|\w+ (?:business|working|trading|banking) days? (?:later|after)"
)
# A length of time that only the story makes a step from its first day: 账期60天, 隔了一周, "net 30", "60-day terms".
_COUNT = r"[\d一二两三四五六七八九十半]+"
_TERM = lazy_pattern(
    rf"(?:账期|期限|[货票]到|[隔等拖晚迟过]了?|后的?第?)[是为]?(?P<zh>{_COUNT}个?(?:天|周|星期|礼拜|月))(?![后前内])"
    rf"|(?P<zh_first>{_COUNT}个?[天月])的?账期"
    r"|\b(?:net[- ]?|(?:terms?|credit)(?: of| are| is|:)? (?=\d+ days))(?P<en>\d{1,3})\b(?![,.]\d)(?: days)?"
    r"|\b(?P<en_first>\d{1,3})[- ]days?'? (?:payment )?(?:terms?|credit)\b"
)
_AFTER_AN_EVENT = lazy_pattern(r"(?<=[ys]) after(?:wards)?\b")
GAIN = lazy_pattern(
    r"汇兑(?:净)?(?:损益|损失|收益|差[额异]?|盈亏)|汇差|汇率(?:变动|波动|变化)(?:让|使|导致)|汇率?损[失益]?|损[益失]|收益|盈亏|[亏赚赔](?:损)?了?|[多少](?:花|付|收|拿|换|掏|给|出|得)了?(?!到)"
    r"|省了|(?:便宜|贵)了?(?=多少)|[相]?差了?(?=多少|几)|[多少]了(?=多少|几)|[期月年]末调汇|调汇|缩水|[升贬增]值了?|重估"
    r"|\b(?:(?:(?:un)?reali[sz]ed )?(?:(?:foreign )?exchange |fx |forex |currency )?"
    r"(?:gain(?:ed)?|loss|lose|lost|difference|variance|impact|p&l)"
    r"|(?:fx|currency|exchange(?: rate)?) (?:effect|result|move(?:ment)?)"
    r"|help or hurt|(?<=many )(?:more|fewer)|revalu\w+|sav(?:e|ed)"
    r"|profit|(?<=[ie] )(?:make|earn)|(?<=much )(?:more or less|more|less|extra)"
    r"|(?:better|worse) off)\b"
)
_ROLES = {
    "receivable": lazy_pattern(
        r"应收|客户|买家|欠我|收款|收汇|到账|回款|收回|确认收入|收到(?!.{0,12}(?:发票|账单))|出口|销售|[多少]收"
        r"|\b(?:receivable|customer|client|export\w*|sale"
        r"|(?:owe[sd]?|paid|pays) (?:us|me)|(?:we|i) (?:invoiced|billed))\b"
    ),
    "payable": lazy_pattern(
        r"应付|供应商|卖家|欠(?!我)|进口|采购|借款|贷款|[多少](?:花|付|掏)"
        r"|\b(?:payable|supplier|vendor|import\w*|purchase|loan|(?:we|i) (?:owed?|paid|borrowed)"
        r"|(?:invoiced|billed|cost) (?:us|me))\b"
    ),
}
_SO_FAR = lazy_pattern(r"\b(?:ha(?:ve|s) (?:i|we|it)|am i|are we|so far)\b|至今|目前")
_DAY_WORDS = frozenset({"日", "天", "时", "day", "date"})
_EVERYDAY_VERBS = ("lost", "lose", "save", "saved", "make", "earn", "省了", "赚了")
_NEAR = 30

Event = Literal["booking", "settling"]


class Gain(NamedTuple):
    role: str
    whens: list[When]
    used: list[Span]


def gain_in(reading: Reading) -> Gain | None:
    """One sum, two days and a word for what the rate did to it."""
    if not reading.dates or not (words := list(GAIN.finditer(reading.folded))):
        return None
    moneys = reading.once(moneys_in)
    is_asked = not reading.asking.isdisjoint(reading.clauses(Extent(*word.span()) for word in words))
    if reading.asking and not is_asked and all(word[0].endswith(_EVERYDAY_VERBS) for word in words):
        return None  # "I lost my wallet on 3 May."
    if sum(money.amount is not None for money in moneys) != 1:
        return None
    # "On 2 January instead of 1 July" denies neither day.
    dated = reading.uncorrected if reading.uncorrected and "instead" in reading.uncorrected.tokens else reading
    dates = _dates(dated, moneys)
    if len(dates) == 1 and dates[0].when.grain == "day" and is_asked and _SO_FAR.search(reading.folded):
        dates += [DateMention(words[0].start(), words[0].end(), today.when) for today in find_dates("today")]
    whens = _in_sequence(dated, dates) if len(dates) == 2 else _both_ends(reading, dates)
    if not whens:
        return None
    roles = {role: list(pattern.finditer(reading.folded)) for role, pattern in _ROLES.items()}
    said = [role for role, matches in roles.items() if matches]
    matches = [*words, *roles["receivable"], *roles["payable"], *_EVENT.finditer(reading.folded)]
    return Gain(said[0] if len(said) == 1 else "revalued", whens, [Extent(*match.span()) for match in matches])


def _both_ends(reading: Reading, dates: list[DateMention]) -> list[When]:
    """The two days of "from 2 March to 15 June" and "since 2 March"."""
    if len(dates) != 1 or dates[0].when.grain is not None or dates[0].relation:
        return []
    date = dates[0]
    ends = (
        derived(date.when, lambda days: one_day(days.start), "day"),
        derived(date.when, lambda days: one_day(days.end), "day"),
    )
    return [When(date._replace(when=end._replace(inferred=False)), reading.said(date), None) for end in ends]


def event_day(reading: Reading, moneys: list[Money]) -> tuple[When, list[Span]] | None:
    """The day that 按收款日汇率 or "on the invoice date" points to, or one counted from another, with its spans."""
    if not reading.dates and _DAY_WORDS.isdisjoint(reading.tokens):
        return None
    is_dated = any(not date.weak and date.when.offset is None and date.part != "now" for date in reading.dates)
    if is_dated and (counted := _IN_WORKING_DAYS.search(reading.folded)):
        return unread(reading, *counted.span()), [*reading.dates]  # Whose holidays count is not known here.
    may_point = not _DAY_WORDS.isdisjoint(reading.tokens)
    pointer = _ITS_DAY.search(reading.folded) or _THE_DAY_OF.search(reading.folded) if may_point else None
    if not pointer and not (reading.dates and (_MAY_COUNT_ON.search(reading.folded) or reading.once(_terms))):
        return None
    dates = [
        date
        for date in _dates(reading, moneys)
        if not (pointer and date.start < pointer.end() and pointer.start() < date.end)
    ]
    whens = (
        _in_sequence(reading, dates) if len(dates) == 2 else [When(date, reading.said(date), None) for date in dates]
    )
    used: list[Span] = [*dates, *(Extent(*match.span()) for match in _EVENT.finditer(reading.folded))]
    if not pointer:
        return (whens[1], used) if len(whens) == 2 and _is_counted_on(reading, whens[1]) else None
    used.append(Extent(*pointer.span()))
    event, events = _event_of(pointer), [_event_at(reading, when, pointer) for when in whens]
    meant = [when for when, its in zip(whens, events, strict=True) if its == event]
    if not meant and events.count(None) == 1:
        meant = [whens[events.index(None)]]
    return meant[0] if len(meant) == 1 else unread(reading, *pointer.span()), used


def undecided_day(reading: Reading, moneys: list[Money]) -> When | None:
    """A sum was booked on one day and settled on another, and the request says neither."""
    dates = _dates(reading, moneys)
    if len(dates) != 2 or not reading.asking or not reading.asking.isdisjoint(reading.clauses(dates)):
        return None
    if {_event_at(reading, date) for date in dates} != {"booking", "settling"}:
        return None
    return unread(reading, dates[0].start, dates[1].end)


def _dates(reading: Reading, moneys: list[Money]) -> list[DateMention]:
    dates = plausible_dates(reading, covered(moneys))
    dates = sorted(
        dates
        + [date for date in reading.dates if date.follows and _is_counted_on(reading, date) and date not in dates],
        key=BY_START,
    )
    dates = [date for date in dates if not reading.after(date.start, "that_day")]
    if any(_follows_a_rate_word(reading, number) for number in reading.numbers):
        dates = [date for date in dates if not (date.weak and is_a_rate(reading, date))]  # 汇率6.9时买的，现在7.2
    dates = in_their_year(reading, dates) if len(dates) > 2 else dates
    if len(dates) == 1 and dates[0].when.grain == "day":
        dates += [term for term in reading.once(_terms)[:1] if term.start >= dates[0].end]
    if _AFTER_AN_EVENT.search(reading.folded):
        # "30 days after the invoice" counts as "30 days later" does.
        taken, later = covered(dates), find_dates(reading.folded.replace(" after", " later"))
        dates = sorted(dates + [date for date in later if taken.isdisjoint(covered([date]))], key=BY_START)
    return [date for date in dates if date.part != "now"] if len(dates) > 2 else dates


def _follows_a_rate_word(reading: Reading, figure: Span) -> bool:
    """As in 汇率6.9, 汇率是6.9 and "at 6.9"."""
    is_named = any(reading.before(figure.start - gap, "fx", "rate") for gap in (0, 1))
    return (is_named or reading.word_before(figure.start) in ("at", "按")) and "." in reading.said(figure)


def _terms(reading: Reading) -> list[DateMention]:
    """Each as if it said "so long later"."""
    found = []
    for term in _TERM.finditer(reading.folded) if reading.numbers else ():
        length = term[term.lastgroup or 0]
        later = find_dates(f"{length} days later" if length.isascii() else f"{length}后")
        found += [DateMention(*term.span(), date.when) for date in later]
    return found


def _is_counted_on(reading: Reading, span: Span) -> bool:
    text = reading.folded[span.start : span.end].replace(" after", " later")
    return bool(_COUNTED_ON.search(text) or _TERM.fullmatch(text))


def _in_sequence(reading: Reading, dates: list[DateMention]) -> list[When]:
    """The earlier day first. One that lacks its year, or is only counted, is read from the other."""
    first, second = (When(date, reading.said(date), None) for date in dates)
    if any(when.mention.when.grain != "day" for when in (first, second)):
        return []
    is_reversed = (_event_at(reading, first), _event_at(reading, second)) == ("settling", "booking")
    if is_reversed or _is_counted_on(reading, first) or first.mention.when.offset == (0, 0, False):
        first, second = second, first
    if _is_counted_on(reading, second) or second.mention.when.cycle:
        return [first, _from(first, second, "future")]
    return [_from(second, first, "past") if first.mention.when.cycle else first, second]


def _from(anchor: When, when: When, prefer: Prefer) -> When:
    meaning = pinned(when.mention.when, prefer)._replace(follows=True, inferred=True)
    return when._replace(mention=when.mention._replace(when=meaning), anchor=anchor)


def _event_of(match: re.Match[str]) -> Event:
    return "booking" if match["booking"] else "settling"


def _event_at(reading: Reading, date: Span, pointer: re.Match[str] | None = None) -> Event | None:
    """What happened on a day: Chinese says so after it, and English before it."""
    start, end = reading.clause_span(reading.clause(date))
    matches = _EVENT.finditer(reading.folded, max(start, date.start - _NEAR), min(end, date.end + _NEAR))
    near = [match for match in matches if not (pointer and pointer.start() <= match.start() < pointer.end())]
    before, after = [m for m in near if m.end() <= date.start][::-1], [m for m in near if m.start() >= date.end]
    nearest = before + after if reading.folded.isascii() else after + before
    return _event_of(nearest[0]) if nearest else None
