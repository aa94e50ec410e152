"""The clause that asks. Each of its words is unread unless a list, or its place in the clause, shows it to be idle."""

from collections.abc import Iterator
from itertools import dropwhile, groupby

from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Reading, covered
from tool_receipts.understanding.accounting import asides
from tool_receipts.understanding.accounting.words import USED, Word
from tool_receipts.understanding.turns import Effect, Unread

_PARTICLES = frozenset("的了是吗呢啊呀吧在和")
_OPENING = lazy_pattern(r"\b(?:at|in|on|for|with|by|from) (?:(?:the|an?|my|our|us) )?$")
_A_WORD = lazy_pattern(" [a-z]{3,}")
_OPENS_A_CODE = lazy_pattern("[a-z]-?$")
_LONGEST_FIGURE = 12
_BEFORE_A_NUMBER = 3

Run = list[Word]
"""The words between two that are used."""


class AskingClause:
    def __init__(self, reading: Reading, words: list[Word], used: set[int], tool: str) -> None:
        self._reading, self._words, self._used, self._tool = reading, words, used, tool

    def unread(self) -> Iterator[Unread]:
        stretches = [list(run) for _, run in groupby(self._words, lambda word: USED in word.kinds)]
        for at, run in enumerate(stretches):
            if not any(word.is_loose for word in run):
                continue
            effect = self._effect(run)
            if effect == "adds" and self._names_a_figure(run, stretches[max(at - 1, 0) : at + 2]):
                continue
            rest = self._without_reasons(run) if effect == "adds" else run
            if any(word.is_loose for word in rest):
                yield Unread(
                    self._quoted(self._with_its_noun(rest) if effect == "replaces" else rest), self._tool, effect
                )

    def _effect(self, run: Run) -> Effect:
        loose = [word for word in run if word.is_loose]
        if "decisive" in self._reading.hits:
            decisive, joints = self._reading.once(_decisive_words), self._reading.once(_joints)
            first = next((at for at, word in enumerate(run) if self._is_among(word, decisive)), None)
            # In "the weather and the pollen count" the one is no less wanted for the other.
            if first is not None and joints.isdisjoint(word.start for word in run[:first]):
                return "replaces"
        denies = "negation" in loose[-1].kinds and run[-1] is not self._words[-1]
        return "reverses" if denies or any("exception" in word.kinds for word in loose) else "adds"

    def _with_its_noun(self, run: Run) -> Run:
        """The used word that a decisive one follows: the "hurricane" of "hurricane warning"."""
        noun = (
            self._reading.before(run[0].start, "topic", *self._reading.role("predicate")) if run[0].is_loose else None
        )
        return [Word(noun.start, noun.end, (), True), *run] if noun else run

    def _is_among(self, word: Word, decisive: dict[str, set[int]]) -> bool:
        return word.is_loose and any(word.start in decisive.get(owner, ()) for owner in ("", self._tool))

    def _names_a_figure(self, run: Run, with_neighbours: list[Run]) -> bool:
        """Says what a figure beside it is for: 九块九美元的订阅费, "the hotel wants 300 euros"."""
        kinds = {kind for word in run for kind in word.kinds}
        if "goods" not in kinds or "arithmetic" in kinds:
            return False
        numbers = self._reading.once(_number_starts)
        for neighbour in with_neighbours:
            figure = neighbour[-_LONGEST_FIGURE:] if neighbour < run else neighbour[:_BEFORE_A_NUMBER]
            if neighbour is not run and self._is_a_figure(figure, numbers):
                return all(word.kinds for word in run) or self._is_idle(sorted(run + figure))
        return False

    def _is_a_figure(self, words: Run, numbers: set[int]) -> bool:
        """A number and its unit, and not the "100 USD to EUR" that ends some way from its number."""
        verbs = self._reading.role("converting")
        counted = list(dropwhile(lambda word: word.start not in numbers, words))
        return bool(counted) and not any(self._reading.after(word.start, *verbs) for word in counted)

    def _without_reasons(self, run: Run) -> Run:
        """Who wants to know, or why, may run into the question with no pause: 客人想知道…, "…for our kickoff"."""
        if run[0] is self._words[0]:
            asks = max((at for at, word in enumerate(run) if "asks" in word.kinds), default=0)
            lead = run[: asks + 1]
            is_a_story = asks and asides.tells_of_someone(self._reading, Extent(lead[0].start, lead[-1].end))
            return run[asks:] if is_a_story and self._is_idle(lead, asides.IN_AN_EARLIER_SENTENCE) else run
        openers = {"reason", "last_reason"} if run[-1] is self._words[-1] else {"reason"}
        reason = next((at for at, word in enumerate(run) if openers.intersection(word.kinds)), None)
        return run[:reason] if reason is not None and self._is_idle(run[reason:]) else run

    def _is_idle(self, run: Run, bar: float = 0) -> bool:
        return not asides.bears(self._tool, self._reading, Extent(run[0].start, run[-1].end), self._used, bar)

    def _quoted(self, run: Run) -> str:
        """From the first loose word to the last, with the rest of the phrase or Chinese word that they are in."""
        loose = [at for at, word in enumerate(run) if word.is_loose]
        first, last = loose[0], loose[-1]
        first -= first > 0 and self._clings(run[first - 1])
        last += last + 1 < len(run) and self._clings(run[last + 1])
        reading, start, end = self._reading, run[first].start, run[last].end
        if reading.folded[start:end].isascii():
            opening = _OPENING.search(reading.folded, run[0].start, start)
            start = opening.start() if opening else start
            if reading.folded[start:end].split()[-1].isdecimal() and (unit := _A_WORD.match(reading.folded, end)):
                end = unit.end()
        return reading.text[start:end]

    def _clings(self, word: Word) -> bool:
        text = self._reading.folded[word.start : word.end]
        return len(text) == 1 and not text.isascii() and text not in _PARTICLES


def _decisive_words(reading: Reading) -> dict[str, set[int]]:
    """Their offsets, by the tool that they are decisive for."""
    hits = reading.hits["decisive"]
    return {tool: covered(hit for hit in hits if hit.value == tool) for tool in {hit.value for hit in hits}}


def _joints(reading: Reading) -> set[int]:
    return covered(reading.all("and"))


def _number_starts(reading: Reading) -> set[int]:
    """The 3300 of INC-3300 or SN3300 is no figure, but that of USD3300 is."""
    names, starts = reading.role("name"), (it.start for it in reading.numbers)
    return {at for at in starts if not _OPENS_A_CODE.search(reading.folded[:at][-2:]) or reading.before(at, *names)}
