"""Scans a question into terms. Each layer takes its stretches and hides them from the layers after it."""

from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from tool_receipts.normalize.dates import DateMention, find_dates
from tool_receipts.normalize.dates.meaning import UNREAD
from tool_receipts.normalize.dates.rules.feasts import Feast, LunarDate, festival, lunar
from tool_receipts.normalize.numbers import find_numbers
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.places import find_places
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts.reading.lexicon import Lexicon, Senses
from tool_receipts.reading.question import Reading
from tool_receipts.reading.timing.clock_times import find_clock_times
from tool_receipts.reading.timing.idle_words import with_idle_words_plain
from tool_receipts.reading.timing.lengths import ORDINALS, find_lengths
from tool_receipts.reading.timing.spelling import Speller
from tool_receipts.zones import zone_names

WORDS = Path(__file__).with_name("words.txt")

_HIDDEN = "§"
_OFFSET = lazy_pattern(
    r"(?a)\b(?:utc|gmt) ?([+-]) ?(\d\d?)(?::?([0-5]\d))?\b|([东西])([一二三四五六七八九]|十[一二]?|\d\d?)区"
)
_ZONE_ID = lazy_pattern(r"(?a)\b[A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+)+|\bTARGET2?\b(?! (?:settlement )?days?\b)")
_OF_A_ZONE = lazy_pattern("[/+区-]|target")
_LUNAR_WORD = lazy_pattern(r"[农阴旧]历(?!的?(?:[今明去]年)?的?[\d一二三四五六七八九十正腊冬闰新年初])")
_LUNAR_DATE = lazy_pattern(r"[农阴旧]历|[正腊冬闰]月?|初[一二三四五六七八九十]|廿")
_NTH = rf"(\d\d?)(?:st|nd|rd|th)?|({'|'.join(ORDINALS)})"
_ANY_NTH = rf"\d\d?(?:st|nd|rd|th)|{'|'.join(ORDINALS)}"
_ENGLISH_LUNAR_DATE = lazy_pattern(
    r"\b(?:lunar (?:month |calendar |date )?|month (?=\d\d?,? day ))(\d\d?)(?:,? day |[/-])(\d\d?)\b"
    rf"|\b(?:the )?({_ANY_NTH}) (?:lunar )?month,? (?:the )?({_ANY_NTH})(?: day)?\b"
    rf"|\b(?:the )?(?:{_NTH}) (?:day )?of (?:the )?(?:lunar month (\d\d?)\b"
    rf"|(?:{_NTH}) (?:lunar month|month(?: (?:of|in|on) the (?:chinese )?(?:lunar|chinese) (?:calendar|year))?))"
)
_FIVE_DIGITS = lazy_pattern(r"\d\d\d\d\d")
_FAR_YEAR = lazy_pattern(
    r"\d{5,}年(?:\d\d?月(?:\d\d?[日号])?)?|\b\d{5,}-\d\d?-\d\d?\b|\byear \d{5,}"
    r"|\b(?:\d\d?(?:st|nd|rd|th)? )?(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*(?: \d\d?)?,? \d{5,}\b"
)
_SAID_TWICE = lazy_pattern(r"([是对])不\1|(\w\w?)[不没唔](?=\2)")
"""The first half of 补不补班, which asks."""
_DENIAL = lazy_pattern("[不没唔]")
_WEEK_NUMBER = lazy_pattern(r"(?<=week) \d\d?\b(?! [a-z]{3}|[./-]\d)")
_BEGINS_IN_A_YEAR = lazy_pattern(r"\b(?:start|begin)s?(?= in \d{4}\b)")
"""A verb, where the date reader would see the start of that year."""
_FULL_STOP = lazy_pattern(r"\.(?<=\w{3}\.)(?= [A-Z])")
_TIME_WORD = lazy_pattern(r"时间|time|\bin(?= (?:the )?[a-z ]{2,15}? time\b)")
_HIDDEN_RUN = lazy_pattern(f"{_HIDDEN}+")
_ITS_DAY = lazy_pattern("[是在]?(?:几[月号]|哪一?天|什么时候|啥时候|多少号)")
_SELDOM_DATES = frozenset({"month", "week", "day", "year", "may", "sat", "sun", "first", "second", "third", "last"})
_HELPING = frozenset({"takes", "must", "wanting", "done", "future"})
_MARKS = frozenset('?!,;:。…()[]"“”「」【】《》~*·_')


class Term(NamedTuple):
    start: int
    end: int
    senses: Mapping[str, Any]
    """Tags from words.txt, or one of date, time, length, place, number and unknown; each with its value."""
    clause: int
    text: str

    def has(self, *senses: str) -> bool:
        return not self.senses.keys().isdisjoint(senses)

    @property
    def is_plain(self) -> bool:
        """It parts no two terms. A helping verb is only looked for."""
        return _HELPING.issuperset(self.senses)


@cache
def _vocabulary() -> tuple[Lexicon, Speller]:
    sections = list(read_word_list(WORDS))
    known = (word for section in sections for phrase in section.phrases for word in phrase.split())
    mended = next(section.phrases for section in sections if section.tag == "mended")
    return Lexicon([WORDS]), Speller(mended, known)


def terms_of(question: Reading) -> list[Term]:
    """In order, with their offsets in the question. Use it through `Reading.once`."""
    lexicon, speller = _vocabulary()
    text, origins = speller.mended(question)
    scan = _Scan(Reading(text, lexicon))
    spans = [(origins[start], origins[end], senses) for start, end, senses in sorted(scan.found, key=itemgetter(0))]
    terms = [
        Term(start, end, senses, bisect_right(question.pauses, start), question.text[start:end])
        for start, end, senses in spans
    ]
    return with_idle_words_plain(terms, question)


def _ordinal(word: str) -> int:
    return int(word.rstrip("stndrh")) if word[0].isdigit() else ORDINALS.index(word) + 1


@cache
def _tags(senses: Senses | None) -> Mapping[str, str]:
    """Of two senses with one tag, as `[how_many day]` and `[how_many]`, the first stands."""
    return {"unknown": ""} if senses is None else dict(reversed(senses))


def _phrases(reading: Reading) -> list[tuple[int, int, Mapping[str, str]]]:
    """Those that no layer has taken."""
    edges, tokens = reading.edges, reading.tokens
    return [
        (edges[2 * first], edges[2 * end - 1], _tags(senses))
        for first, end, senses in reading.pieces
        if tokens[first] != _HIDDEN
    ]


def _listed(phrases: list[tuple[int, int, Mapping[str, str]]]) -> set[int]:
    return {at for start, end, senses in phrases if "unknown" not in senses for at in range(start, end)}


class _Scan:
    def __init__(self, reading: Reading) -> None:
        self.found: list[tuple[int, int, Mapping[str, Any]]] = []
        self._reading, self._rest = reading, reading.folded
        # No date runs on into the next sentence.
        for stop in _FULL_STOP.finditer(reading.text):
            self._rest = self._rest[: stop.start()] + _HIDDEN + self._rest[stop.end() :]
        self._zones()
        for match in _SAID_TWICE.finditer(self._rest) if _DENIAL.search(self._rest) else ():
            self._take(*match.span(), {"yes_no": ""})
        self._phrases = _phrases(reading)
        for start, end, senses in self._phrases:
            # "ISO week 45" is a date, and asks for no week.
            if "firm" in senses and not ("what_week" in senses and _WEEK_NUMBER.match(reading.folded, end)):
                self._take(start, end, senses if len(senses) > 1 else {})
        for match in _BEGINS_IN_A_YEAR.finditer(self._rest) if " in " in self._rest else ():
            self._take(*match.span(), {"beginning": ""})
        for start, end, time in list(find_clock_times(self._rest)):
            self._take(start, end, {"time": time})
        self._lunar_words()
        for match in _FAR_YEAR.finditer(self._rest) if _FIVE_DIGITS.search(self._rest) else ():
            self._take(*match.span(), {"date": DateMention(*match.span(), UNREAD._replace(grain="day"))})
        # The whole text, since the unit of a working day has been taken.
        for start, end, length in find_lengths(reading.folded, find_numbers(self._rest)):
            self._take(start, end, {"length": length})
        for date in find_dates(self._rest):
            self._date(date)
        self._places()
        self._words()

    def _take(self, start: int, end: int, senses: Mapping[str, Any]) -> None:
        if "term_name" in senses and self._is_its_day_asked(end):
            senses = {"date": DateMention(start, end, festival(Feast(senses["term_name"])))}
        if _HIDDEN not in self._rest[start:end]:
            self.found.append((start, end, senses))
            self._rest = self._rest[:start] + _HIDDEN * (end - start) + self._rest[end:]

    def _is_its_day_asked(self, end: int) -> bool:
        """Of a name that is also a word: 小雪是哪天, but not 哪天有小雪."""
        folded = self._reading.folded
        return bool(_ITS_DAY.match(folded, end)) or "solar term" in folded or "chinese" in folded

    def _zones(self) -> None:
        if not _OF_A_ZONE.search(self._rest):
            return
        for match in _OFFSET.finditer(self._rest):
            hours = int(match[2] or find_numbers(match[5])[0].value or 0)
            sign = match[1] or "+-"[match[4] == "西"]
            self._take(*match.span(), {"zone": f"UTC{sign}{hours:02}:{match[3] or '00'}"})
        for match in _ZONE_ID.finditer(self._reading.text):
            if match[0].startswith("TARGET"):
                self._take(*match.span(), {"calendar": "TARGET"})
            elif match[0] in zone_names():
                self._take(*match.span(), {"zone": match[0]})

    def _lunar_words(self) -> None:
        for match in _LUNAR_WORD.finditer(self._rest):
            self._take(*match.span(), {"lunar": ""})
        is_lunar = "lunar" in self._reading.folded or "chinese" in self._reading.folded
        for match in _ENGLISH_LUNAR_DATE.finditer(self._rest) if is_lunar else ():
            first, second = map(_ordinal, filter(None, match.groups()))
            day = LunarDate(first, second) if match[1] or match[3] else LunarDate(second, first)
            date = DateMention(*match.span(), lunar(day))
            self._take(*match.span(), {"date": date, "lunar_date": ""})

    def _date(self, date: DateMention) -> None:
        senses: dict[str, Any] = {"date": date.base or date}
        said = self._rest[date.start : date.end]
        if date.relation in ("before", "after"):
            senses["later" if date.relation == "after" else "earlier"] = "both"
        if not date.festival and _LUNAR_DATE.search(said):
            senses["lunar_date"] = ""
        if said in ("周末", "weekend", "the weekend"):
            senses["weekend"] = ""
        if date.part == "now" or said.endswith("of now"):
            senses["now"] = ""
        # "The month", "second" and "may" are more often words than dates.
        core = date.base or date
        bare = self._rest[core.start : core.end].removeprefix("after ").removeprefix("before ").removeprefix("the ")
        is_a_word = (core.weak and bare in _SELDOM_DATES) or said.removeprefix("the ") == "last day"
        if not is_a_word or self._rest.endswith(f"{_HIDDEN} of ", 0, date.start):
            # The date reader has taken the 节 of 清明节气.
            self._take(date.start, date.end + self._rest.startswith("节气", date.end - 1), senses)

    def _places(self) -> None:
        # The gazetteer knows 东京时间 and "London time" as phrases that name no place. Other English stays in sight,
        # or the "so" of "Paris, so what time" would end its clause and be Somalia.
        typed, rest = self._reading.text, self._reading.folded
        if not rest.isascii():
            rest = "".join([was if was < "\x80" else shown for was, shown in zip(rest, self._rest, strict=True)])
        if "time" in rest or "时间" in rest:
            rest = _TIME_WORD.sub(lambda word: _HIDDEN * len(word[0]), rest)
        for run in _HIDDEN_RUN.finditer(rest):
            typed = typed[: run.start()] + run[0] + typed[run.end() :]
        places = find_places(rest, typed)
        words = _listed(self._phrases) if places else set()
        for place in places:
            # "The gap" is a suburb of Brisbane too.
            is_only_words = all(at in words or rest[at] == " " for at in range(place.start, place.end))
            if place.entries and not (is_only_words and (place.weak or place.kind == "place")):
                self._take(place.start, place.end, {"place": place})

    def _words(self) -> None:
        rest = Reading(self._rest, self._reading.lexicon)
        phrases = _phrases(rest)
        listed = _listed(phrases) if rest.numbers else set()
        for number in rest.numbers:
            if not listed.issuperset(range(number.start, number.end)):
                self._take(number.start, number.end, {"number": number.value})
        for start, end, senses in phrases:
            if self._rest[start] not in _MARKS:
                self._take(start, end, senses if "unknown" not in senses or self._rest[start].isalnum() else {})
