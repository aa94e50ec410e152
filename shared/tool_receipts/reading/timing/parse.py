"""A grammar's view of a question's terms: which clauses ask, what stands beside what, and what it has taken."""

import datetime as dt
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, takewhile

from tool_receipts.reading.timing.terms import Term

VALUES = ("date", "time", "length", "place", "zone", "calendar")
"""What a follow-up can replace."""

MEANINGFUL = (
    *VALUES, "number", "unsettling", "other_topic", "ends", "lunar", "working", "holiday", "weekend", "no_holidays",
    "skipping", "month_end", "off", "banks", "zodiac", "what_week", "difference", "summer_time", "hours", "term_name",
    "animal",
)  # fmt: skip
"""Senses that change the answer, so that a term with one is unread unless the grammar takes it."""
_TEN_MONTHS, _A_WEEK = dt.timedelta(300), dt.timedelta(7)
_LONGEST_VERB = 4
_ENDING = re.compile(r"(?<=\w{3})(?:ings?|e[ds]?|s)$")
_DONE = re.compile("[^的要得该該会會将將需前后後到是]{1,4}的")


class Parse:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        self._places = {term.start: at for at, term in enumerate(terms)}
        self._by_sense: dict[str, list[Term]] = {}
        for term in terms:
            for sense in term.senses:
                self._by_sense.setdefault(sense, []).append(term)
        self.asking: set[int] = set()
        """The clauses that put the question."""
        self._taken: set[int] = set()

    def anew(self, taken: Iterable[Term]) -> None:
        """Forgets what a rule took, so that the next can try."""
        self.asking, self._taken = set(), {term.start for term in taken}

    def all(self, *senses: str, within: set[int] | None = None) -> list[Term]:
        terms: Sequence[Term] = ()
        for sense in senses:
            if sense in self._by_sense:
                more = self._by_sense[sense]
                terms = sorted({term.start: term for term in (*terms, *more)}.values()) if terms else more
        return [*terms] if within is None else [term for term in terms if term.clause in within]

    def asked(self, *senses: str) -> list[Term]:
        return self.all(*senses, within=self.asking)

    def ask(self, cues: Sequence[Term]) -> bool:
        """The question is put where its last cue is, and beside any other that has only known words around it."""
        if not cues:
            self.asking = set()
            return False
        clauses = {cue.clause for cue in cues}
        self.asking = {at for at in clauses if at == max(clauses) or not self.all("unknown", within={at})}
        self.take([cue for cue in cues if cue.clause in self.asking])
        return True

    def take(self, terms: Iterable[Term]) -> list[Term]:
        terms = [*terms]
        for term in terms:
            self._taken.add(term.start)
        return terms

    @property
    def cues(self) -> Sequence[Term]:
        return [term for term in self.terms if term.clause in self.asking and term.senses] or self.terms

    @property
    def taken(self) -> list[Term]:
        return [term for term in self.terms if term.start in self._taken]

    def untaken(self, *senses: str, within: set[int] | None = None) -> list[Term]:
        return [term for term in self.all(*senses, within=within) if term.start not in self._taken]

    def outward(self, term: Term, way: int) -> Iterator[Term]:
        """The rest of its clause, walking away from it: 1 onward, -1 back."""
        at = self._places[term.start] + way
        while 0 <= at < len(self.terms) and self.terms[at].clause == term.clause:
            yield self.terms[at]
            at += way

    def beside(self, term: Term, way: int, *senses: str, past: Sequence[str] = ()) -> Term | None:
        """A term with one of the senses, with nothing between but plain words and the senses in `past`."""
        for other in self.outward(term, way):
            if other.has(*senses):
                return other
            if not other.is_plain and not other.has(*past):
                break
        return None

    def way_of(self, length: Term) -> tuple[int, Term | None]:
        """Whether a length of time runs forward (1) or back (-1), and the word that says so. 0 if none does."""
        past = ("working", "place", "calendar", "again", "equals")
        before, after = (self.beside(length, way, "later", "earlier", past=past) for way in (-1, 1))
        before = before if before and _side(before) != "post" else None
        after = after if after and _side(after) != "pre" else None
        # The "from" of "subtract 10 days from" is no direction.
        word = before if before and _side(before) == "pre" and before.has("earlier") else after or before
        if length.senses["length"].way == -1 and not (word and word.has("earlier")):
            return -1, None
        return (-1 if word.has("earlier") else 1, word) if word else (length.senses["length"].way, None)

    def between(self, one: Term, other: Term) -> Sequence[Term]:
        first, last = sorted((self._places[one.start], self._places[other.start]))
        return self.terms[first + 1 : last]

    def is_clean(self, clauses: set[int] | None = None, despite: Collection[Term] = ()) -> bool:
        """Whether the clauses that ask name nothing but what a grammar knows. If they do, documents may hold it."""
        clauses = self.asking if clauses is None else clauses
        return all(term in despite for term in self.untaken("unknown", "occasion", *MEANINGFUL, within=clauses))

    @property
    def is_yes_or_no(self) -> bool:
        asked = [term for term in self.terms if term.clause in self.asking]
        opener = next((term for term in asked if not term.is_plain and not term.has("joiner")), None)
        is_inverted = opener is not None and opener.has("verb")
        return (is_inverted or bool(self.asked("yes_no"))) and not self.asked("what", "what_day", "how_many")

    @property
    def hindsight(self) -> dt.timedelta:
        """How far back a past tense sends a date with no year. "It was due on 3 July" may yet be of next month."""
        if self.asked("past"):
            return dt.timedelta.max
        dates = [date for date in self.taken if date.has("date")]
        # What "was promised for 12 March" may be yet to come.
        told = [date for date in dates if all(word.text != "for" for word in islice(self.outward(date, -1), 1))]
        if self.all("past", within={date.clause for date in told}):
            return _TEN_MONTHS
        # "Shipped 3 September" may be a plan, but "I started on Monday" is last Monday.
        return _A_WEEK if any(map(self.is_done, dates)) else dt.timedelta()

    def is_done(self, moment: Term) -> bool:
        """Whether something is told to have happened then: "I entered on 2 April", 周一交的材料."""
        if moment.text.isascii():
            before = takewhile(lambda term: not term.has("joiner", "until"), self.outward(moment, -1))
            return any(term.has("done") for term in before) and not self.beside(moment, -1, "verb", past=("done",))
        after = "".join(term.text for term in islice(self.outward(moment, 1), _LONGEST_VERB))
        return bool(_DONE.match(after))

    def asks_when_to_set_out(self, length: Term) -> bool:
        """ "The drive takes 2 hours, so when should I leave?"."""
        return bool(self.asked("setting_out") and self.asked("must") and self.beside(length, -1, "takes"))

    def echoes(self) -> list[Term]:
        """Strange words of the question that the story has too, and that therefore name nothing new."""
        strangers = self.all("unknown", "occasion")
        told = {_stem(term) for term in strangers if term.clause not in self.asking}
        return [term for term in strangers if term.clause in self.asking and _stem(term) in told]


def _stem(word: Term) -> str:
    return _ENDING.sub("", word.text.lower())


def _side(word: Term) -> str:
    side: str = word.senses.get("later") or word.senses["earlier"]
    return side


def spelled(run: Sequence[Term]) -> str:
    return (" " if run[0].text.isascii() else "").join(term.text for term in run)
