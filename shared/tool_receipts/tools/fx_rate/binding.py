"""How a question binds to the exchange-rate tool."""

import datetime as dt
from pathlib import Path
from typing import Any, cast

from tool_receipts.asker import Asker
from tool_receipts.language import Words
from tool_receipts.normalize.currencies import EVERYDAY_NAMES, OFFICIAL_NAMES, currency, home_currency
from tool_receipts.normalize.dates import Days, read_days
from tool_receipts.reading.binder import Binding, Notice, clarify, unsupported
from tool_receipts.reading.question import Reading, Span
from tool_receipts.reading.when import When, date_notes, unread_date
from tool_receipts.schemas.plan import Call
from tool_receipts.tools.fx_rate.calls import Focus, Kind, fx_call
from tool_receipts.tools.fx_rate.figures import wants_document_figure
from tool_receipts.tools.fx_rate.frames import Frame, follow, frame
from tool_receipts.tools.fx_rate.money import Money, moneys_in
from tool_receipts.tools.fx_rate.sides import Exchange

__all__ = ["CUES", "WORD_LISTS", "bind", "follow", "frame", "notice"]

WORD_LISTS = (OFFICIAL_NAMES, EVERYDAY_NAMES, Path(__file__).with_name("words.txt"))
_NAMING = ("fx", "currency", "currency_weak", "pair", "pair_weak", "money", "unit")
CUES = frozenset({*_NAMING, "how_much", "convert"})

_TOOL = "fx_rate"
_MOVES = frozenset({"change", "rose", "fell"})
_A_BARE_AMOUNT = 12
_BARE_TAGS = frozenset({"ask", "how_much", "convert", "restate", "topic", "price", "now", "when"})
_MAJORS = ("USD", "EUR", "CNY", "JPY", "GBP", "HKD")
_MOST_CANDIDATES = 6
_TREND_DAYS = 30


def notice(reading: Reading) -> Notice | None:
    if not reading.has(*_NAMING):
        return _bare_amount(reading)
    moneys = reading.once(moneys_in)
    words = reading.all("fx")
    if all(money.doubt == "unit" for money in moneys) and not words:
        # A price in 块 or 元 is about exchange only if there is something to change it into.
        if not (reading.has("money") and reading.has("rate", "convert", "origin")) and not (moneys and reading.has("origin", "market_origin") and reading.has("convert")):
            return None
    cues: list[Span] = sorted([*words, *moneys], key=lambda cue: cue.start) or [*reading.all("money")]
    if moneys and reading.once(wants_document_figure) or (words and reading.once(wants_document_figure)):
        return Notice(cues, "a document's figure in another currency", strong=True, needs_document=True)
    pair = len({money.codes for money in moneys}) > 1
    if pair:
        bound = reading.has("convert", "link", "how_much", "fx") or any(money.amount for money in moneys)
        sums = any(money.amount for money in moneys)
        return Notice(cues, "two currencies", strong=True, bound=bound and (sums or reading.has("now", "when", "future", "predict") or _names_a_day(reading)))
    if words:
        return Notice(cues, "a word for an exchange rate", strong=True, bound=bool(moneys) and reading.has("now"))
    if any(money.amount for money in moneys) and reading.has("how_much") and reading.has("convert", "price"):
        return Notice(cues, "what an amount of a currency comes to", strong=True, bound=True)
    priced = bool(moneys) and reading.has("rate", "fx_focus", "price", "predict", "bank_price", "into") and not any(m.amount for m in moneys)
    return Notice(cues, "a currency", strong=priced)


def _names_a_day(reading: Reading) -> bool:
    return any(not date.weak and date.when.grain == "day" for date in reading.dates)


def _bare_amount(reading: Reading) -> Notice | None:
    """ "How much is 250" can only be a sum of money that lacks its currency."""
    if len(reading.tokens) > _A_BARE_AMOUNT or len(reading.unlisted) > _A_BARE_AMOUNT // 2 or len(reading.numbers) != 1:
        return None
    if reading.leftovers or reading.dates and not reading.dates[0].weak or not reading.hits.keys() <= _BARE_TAGS:
        return None
    return Notice(reading.numbers, "an amount with no currency", strong=True) if reading.numbers[0].value != 1 and not reading.places else None


class _Binding:
    """Turns one frame into calls, noting each default that it uses."""

    def __init__(self, frame: Frame, asker: Asker) -> None:
        self.frame, self.asker = frame, asker
        self.notes: list[str] = []
        self.kind: Kind = "central_parity" if "central_parity" in frame.wants else "reference"
        self.focus = cast(list[Focus], [*frame.focus, *({"bank_price"} & frame.wants)])

    def calls(self, exchange: Exchange) -> list[Call]:
        sources, targets = exchange
        if not sources and not self.frame.amount and not self.frame.from_document:
            sources, targets = targets, []
        if len(sources) > 1 and not targets and not any(money.amount for money in sources):
            # 美元和人民币的汇率 lists the target too.
            home = home_currency(self.asker)
            if len(sources) == 2 and sources[0].codes == (home,):
                sources, targets = sources[:1], sources[1:]
            else:
                targets = [money for money in sources if money.codes == (home,)]
        if len(sources) > 1:
            settled = targets or [Money(0, 0, "", (home_currency(self.asker) or "",))]
            sources = [money for money in sources if len(settled) > 1 or money.codes != settled[0].codes] or sources
        return [
            self._call(source, target, when)
            for source in sources or [None]
            for target in targets or [None]
            for when in self.frame.whens or [None]
        ]

    def _call(self, source: Money | None, target: Money | None, when: When | None) -> Call:
        asker = self.asker
        base = self._code(source, target) if source else None
        quote = self._code(target, source, base) if target else self._home(base, source is not None)
        if self.kind == "central_parity" and not target and base in (None, "CNY") and (base or not source):
            base, quote = "USD", "CNY"
            self.notes.append(asker.words("未指明币种，按美元兑人民币回答。", "No pair was named, so I used USD/CNY."))
        params: dict[str, Any] = {key: code for key, code in (("base", base), ("quote", quote)) if code}
        for money, code, side in ((source, base, "base"), (target, quote, "quote")):
            if money and not code:
                return self._which_of(money, params, side)
        days = self._days(when)
        if when and not days:
            return unread_date(_TOOL, params, when, asker)
        if self.frame.from_document and not (base and quote):
            return self._for_document(params, days)
        if "predict" in self.frame.wants and not (days and days.end < asker.today):
            message = asker.words("我不预测汇率，只能查已经公布的。", "I don't predict exchange rates; I can give published ones.")
            return unsupported(_TOOL, params, [], message)
        if not base or not quote:
            return self._which_currency(params)
        number = source.amount if source else None
        if number and number.value is None:
            message = asker.words("我没能确定金额，请给出具体数字。", "I couldn't work out the amount. What is it, in figures?")
            return clarify(_TOOL, params, ["amount"], message)
        start, end = days or (None, None)
        call = fx_call(asker, base, quote, date=start, end_date=end, kind=self.kind, amount=number and number.value, focus=self.focus)
        return self._with_period(call, days) if self.frame.from_document else call

    def _code(self, money: Money, other: Money | None, other_code: str | None = None) -> str | None:
        """A shared name follows a place in the question, else the home currency, else its usual meaning."""
        if len(money.codes) == 1:
            return money.codes[0]
        home = home_currency(self.asker)
        taken = other_code or (other.codes[0] if other and len(other.codes) == 1 else None)
        if other is None and money.usual and money.usual != "CNY" and not self.frame.from_document:
            taken = home if home != money.usual else None
        codes = [code for code in money.codes if code != taken]
        # 块 and 元 are the asker's own money, wherever it is spent.
        local = [] if money.usual == "CNY" else self.frame.local
        code = next((code for code in (*local, home, money.usual) if code in codes), codes[0] if len(codes) == 1 else None)
        if code:
            name = _name(code)
            self.notes.append(self.asker.words(f"“{money.name}”按{name.zh}（{code}）理解。", f"“{money.name}” is read as {code} ({name.en})."))
        return code

    def _home(self, base: str | None, has_source: bool) -> str | None:
        home = home_currency(self.asker)
        if not home or home == base or not (has_source or self.frame.from_document):
            return None
        name = _name(home)
        self.notes.append(self.asker.words(f"未指明目标货币，按{name.zh}（{home}）计。", f"No target currency was named, so I used {home} ({name.en})."))
        return home

    def _days(self, when: When | None) -> Days | None:
        today, wants = self.asker.today, self.frame.wants
        if when:
            days = when.resolve(today, "past" if wants.isdisjoint(("future", "predict")) else "future")
            if days and when.mention.weak and when.text.lower().startswith("from ") and not self.focus:
                days = read_days(when.text[len("from ") :], today, "past")  # "An invoice from 3 March" is of that day.
            self.notes += date_notes(when, days, self.asker)
            if days and "compare" in wants and len(self.frame.whens) == 1 and not _MOVES.isdisjoint(self.focus):
                return Days(days.end if days.end < today else days.start, today)  # 比上周涨了多少
            if days or "lately" not in wants:
                return days
        if self.frame.from_document:
            return self._document_days()
        if "trend" in wants or (self.frame.focus and ("lately" in wants or _MOVES.isdisjoint(self.frame.focus))):
            self.notes.append(self.asker.words("未指明时段，按最近 30 天统计。", "No period was named, so I used the last 30 days."))
            return Days(today - dt.timedelta(_TREND_DAYS), today)
        return None

    def _document_days(self) -> Days | None:
        year = self.frame.year.resolve(self.asker.today, "past") if self.frame.year else None
        if year and "period_end" in self.frame.wants:
            return Days(year.end, year.end)
        return year if "average" in self.focus else None

    def _for_document(self, params: dict[str, Any], days: Days | None) -> Call:
        if days and days != (self.asker.today, self.asker.today):
            params["date"] = days.start.isoformat()
            if days.end > days.start:
                params["end_date"] = min(days.end, self.asker.today).isoformat()
        if self.kind != "reference":
            params["kind"] = self.kind
        call: Call = {"tool": _TOOL, "params": params}
        if self.focus:
            call["focus"] = list(self.focus)
        return self._with_period(call, days)

    def _with_period(self, call: Call, days: Days | None) -> Call:
        """Leaves it to the document to say which period's rate is meant."""
        if not days and "period_end" in self.frame.wants:
            call["focus"] = ["period_end"]
        elif not days and "average" in self.focus:
            call["focus"] = ["period_average"]
        return call

    def _which_of(self, money: Money, params: dict[str, Any], side: str) -> Call:
        message = self.asker.words(f"“{money.name}”可以指几种货币，请问是哪一种？", f"“{money.name}” can mean several currencies. Which one?")
        return clarify(_TOOL, params, [side], message, self._names(money.codes))

    def _which_currency(self, params: dict[str, Any]) -> Call:
        if "base" in params:
            name = _name(params["base"])
            message = Words(f"请问要把{name.zh}换成哪种货币？", f"Which currency do you want the {name.en} in?")
        elif self.frame.amount:
            message = Words("请问这笔钱是哪种货币？", "Which currency is that amount in?")
        else:
            message = Words("请问要查哪种货币的汇率？", "Which currency's rate do you want?")
        known = {*params.values(), None if self.frame.amount else home_currency(self.asker)}
        missing = [side for side in ("base", "quote") if side not in params]
        candidates = self._names(tuple(code for code in _MAJORS if code not in known))
        return clarify(_TOOL, params, missing, message.spoken(self.asker.lang), candidates)

    def _names(self, codes: tuple[str, ...]) -> list[str]:
        return [_name(code).spoken(self.asker.lang) for code in codes[:_MOST_CANDIDATES]]


def _name(code: str) -> Words:
    found = currency(code)
    return found.name if found else Words(code, code)


def bind(frame: Frame, asker: Asker) -> Binding:
    binding = _Binding(frame, asker)
    calls = [call for exchange in frame.exchanges for call in binding.calls(exchange)]
    return Binding(calls, binding.notes, frame.from_document)
