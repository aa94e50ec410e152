"""One question: its listed words at once, and its clauses, dates, places and numbers when they are asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tool_receipts.normalize.dates import DateMention, find_dates
from tool_receipts.normalize.letters import WIDE_LETTER
from tool_receipts.normalize.numbers import Number, find_numbers
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.places import PlaceMention, find_places
from tool_receipts.normalize.text import fold
from tool_receipts.normalize.wordlists import TOKEN
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.pauses import written_pauses

_SPLIT = lazy_pattern(f"({TOKEN.pattern})")
_UNEVEN = lazy_pattern(r"[a-z0-9\s.'\-]")
_NEW_SENTENCE = lazy_pattern(r"(?<=[.!?。;])|(?<=\. )|(?<=\w )and ")
_NUMERALS = frozenset("二两三四五六七八九十")
_ASKING_END = lazy_pattern(rf"[不没未嘛呢咧][啊呀啦]?(?!{WIDE_LETTER})|({WIDE_LETTER})[不唔没]\1|多少度|几度")
_ASKING_START = frozenset(
    {"is", "are", "was", "were", "do", "does", "did", "will", "would", "can", "has", "should", "any", "how"}
)
# A statement that leaves out its "I": "Was reading the news.", "Can't find it."
_NO_SUBJECT = lazy_pattern(r" *(?:was (?:just |only )?\w+ing|can'?t|did (?:my|some))\b[^?]*[.!,] *$")
_ONLY_ADDS = lazy_pattern(
    r" *(?:那么?|还有|咁|(?:and |what about |how about )(?:the |in )?|the |in )?@"
    r"(?:(?:[那这嗰]\w儿?|方面|的话)?又?呢|也[是一]样?吗| (?:as well|too))\W*"
)
"""A clause that puts the same question of another thing, which @ stands for."""

ASIDES = ("source", "figure", "explain", "command", "lookalike")
"""Tags of words that point away from a live value."""


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Extent(NamedTuple):
    """A span and nothing more."""

    start: int
    end: int


class Hit(NamedTuple):
    start: int
    end: int
    tag: str
    value: str


T = TypeVar("T")
S = TypeVar("S", bound=Span)


class lazy(Generic[T]):
    """`cached_property` without the lock, which in Python 3.11 costs more than most of these values do."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__

    def __get__(self, instance: object, owner: type) -> T:
        value = self._compute(instance)
        setattr(instance, self._name, value)
        return value


def covered(spans: Iterable[Span]) -> set[int]:
    """The offsets inside any of the spans."""
    offsets: set[int] = set()
    for span in spans:
        offsets.update(range(span.start, span.end))
    return offsets


def _tokenised(folded: str, lexicon: Lexicon) -> tuple[list[str], Sequence[int]]:
    if not _UNEVEN.search(folded):
        return list(folded), _even_edges(len(folded))
    parts = _SPLIT.split(folded)
    return lexicon.respelt(parts[1::2]) if folded.isascii() else parts[1::2], list(accumulate(map(len, parts)))


@lru_cache(maxsize=64)
def _even_edges(length: int) -> Sequence[int]:
    """Where each character is a token, as in most Chinese."""
    return [(index + 1) // 2 for index in range(2 * length + 1)]


class Reading:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.folded = fold(text)
        self.lexicon = lexicon
        self.whole: Reading | None = None
        """The question that this is one tool's part of, or leans on. It lends the place and the day."""
        self.previous: Reading | None = None
        """The question before, when that was for another tool."""
        self.uncorrected: Reading | None = None
        """The question before what it denies was struck out."""
        self.ruled_out: Sequence[str] = ()
        """What it denies with nothing in its place, which may be the very thing that a default would give."""
        self.loose_ends: Sequence[Extent] = ()
        """Words that put something right, where it is not clear what: "5 kg in pounds, sorry, ounces"."""
        self.tokens, edges = _tokenised(self.folded, lexicon)
        self.edges = edges
        """Token `i` runs from `edges[2 * i]` to `edges[2 * i + 1]`."""
        self.pieces = lexicon.split(self.tokens)
        self.hits: dict[str, list[Hit]] = {}
        self._tags = self.hits.keys()
        self._memo: dict[object, Any] = {}
        self.unlisted: list[int] = []
        """The indexes of the words that no list has."""
        new, hits = tuple.__new__, self.hits
        for first, end, senses in self.pieces:
            if senses:
                span = edges[2 * first], edges[2 * end - 1]
                for sense in senses:
                    hits.setdefault(sense[0], []).append(new(Hit, span + sense))
            elif senses is None and self.tokens[first].isalpha():
                self.unlisted.append(first)

    def has(self, *tags: str) -> bool:
        return not self._tags.isdisjoint(tags)

    def all(self, *tags: str) -> list[Hit]:
        """The hits with any of the tags, in order."""
        hits = self.hits
        found: list[Hit] = []
        for tag in tags:
            if tag in hits and hits[tag][0] not in found:
                found += hits[tag]
        found.sort()
        return found

    def found_by(self, words: Lexicon) -> list[Hit]:
        """The hits of a lexicon that only some questions need, in order, on the tokens that are already cut."""
        edges = self.edges
        return [
            Hit(edges[2 * first], edges[2 * end - 1], *sense)
            for first, end, senses in words.split(self.tokens)
            if senses
            for sense in senses
        ]

    def role(self, *roles: str) -> tuple[str, ...]:
        """The tags that the word lists cast in any of the roles. words/roles.txt says what each role is."""
        cast = self.lexicon.roles
        return cast[roles[0]] if len(roles) == 1 else sum(map(cast.__getitem__, roles), ())

    def values(self, *tags: str) -> list[str]:
        return list({hit.value: None for hit in self.all(*tags) if hit.value})

    def said(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def once(self, compute: Callable[["Reading"], T]) -> T:
        """What a binder works out for itself, kept for its next step."""
        if compute not in self._memo:
            self._memo[compute] = compute(self)
        value: T = self._memo[compute]
        return value

    def without(self, spans: Iterable[tuple[int, int]]) -> "Reading":
        """The question with some stretches blanked. Offsets stay as they were."""
        characters = list(self.text)
        for start, end in spans:
            characters[start:end] = " " * (end - start)
        return Reading("".join(characters), self.lexicon)

    def closed_up(self, spans: Iterable[tuple[int, int]], instead: Mapping[int, str] | None = None) -> "Reading":
        """The question as if some stretches had never been typed. `instead` has other words for some, by start."""
        pieces, at = [], 0
        for start, end in sorted(spans):
            pieces += [self.text[at:start], instead.get(start, "") if instead else ""]
            at = max(at, end)
        pieces = [piece.strip() for piece in (*pieces, self.text[at:]) if piece.strip(" ,，")]
        return Reading((" " if self.folded.isascii() else "").join(pieces), self.lexicon)

    @lazy
    def dates(self) -> list[DateMention]:
        return find_dates(self.folded)

    @lazy
    def places(self) -> list[PlaceMention]:
        return find_places(self.folded, self.text)

    @lazy
    def numbers(self) -> list[Number]:
        return find_numbers(self.folded)

    def before(self, offset: int, *tags: str) -> Hit | None:
        """A hit with one of the tags that ends at the offset, give or take a space."""
        for tag in tags:
            if hits := self.hits.get(tag):
                end = offset - (self.folded[offset - 1 : offset] == " ")
                hit = hits[bisect_left(hits, (end,)) - 1]
                if hit.end == end:
                    return hit
        return None

    def after(self, offset: int, *tags: str) -> Hit | None:
        for tag in tags:
            if hits := self.hits.get(tag):
                start = offset + (self.folded[offset : offset + 1] == " ")
                index = bisect_left(hits, (start,))
                if index < len(hits) and hits[index].start == start:
                    return hits[index]
        return None

    def is_inside_a_phrase(self, offset: int) -> bool:
        token = bisect_right(self.edges, offset) // 2
        return self.pieces[bisect_left(self.pieces, (token + 1,)) - 1][0] < token

    def word_before(self, offset: int) -> str:
        """The token before an offset, skipping "the"."""
        index = bisect_right(self.edges, offset) // 2 - 1
        index -= index > 0 and self.tokens[index] == "the"
        return self.tokens[index] if index >= 0 else ""

    def word_after(self, offset: int) -> str:
        index = bisect_right(self.edges, offset) // 2
        return self.tokens[index] if index < len(self.tokens) else ""

    @lazy
    def pauses(self) -> list[int]:
        """Where each clause but the first starts."""
        pauses = written_pauses(self.folded, self.text)
        if self.has("also", "but"):
            pauses = sorted(pauses + [hit.start for hit in self.all("also", "but")])
        return pauses

    @lazy
    def sentence_starts(self) -> list[int]:
        """The pauses that follow a full stop, or that open another question: "…and what is…"."""
        return [at for at in self.pauses if _NEW_SENTENCE.match(self.folded, at) or self.text[at - 1] == "\n"]

    def clause(self, span: Span) -> int:
        return bisect_right(self.pauses, span.start)

    def clauses(self, spans: Iterable[Span]) -> set[int]:
        pauses = self.pauses
        return {bisect_right(pauses, span.start) for span in spans}

    def clause_span(self, clause: int) -> tuple[int, int]:
        edges = self.pauses
        return edges[clause - 1] if clause else 0, edges[clause] if clause < len(edges) else len(self.text)

    def has_in(self, clauses: set[int], *tags: str) -> bool:
        return self.has(*tags) and not clauses.isdisjoint(self.clauses(self.all(*tags)))

    @property
    def leans(self) -> bool:
        """Whether its words say that it goes on from the question before: 那…呢, "and…", a correction."""
        return self.uncorrected is not None or self.has("follow", "and")

    @lazy
    def asking(self) -> set[int]:
        """The clauses that put a question."""
        if not self.pauses and "ask" in self.hits:
            return {0}
        return self.worded_as_questions | self.clauses(self.hits.get("ask", ()))

    @lazy
    def worded_as_questions(self) -> set[int]:
        """By a word for it or as 下雨不 does, and not by a question mark alone."""
        folded, pauses = self.folded, self.pauses
        starts = [hit.start for hit in self.hits.get("ask", ()) if folded[hit.start] != "?"]
        if not folded.isascii():
            starts += [end.start() for end in _ASKING_END.finditer(folded)]
        clauses = {bisect_right(pauses, start) for start in starts}
        for at, start in enumerate((0, *pauses)):
            if self.word_after(start) in _ASKING_START and not _NO_SUBJECT.match(folded, *self.clause_span(at)):
                clauses.add(at)
        return clauses

    @lazy
    def unlisted_offsets(self) -> set[int]:
        return {self.edges[2 * index] for index in self.unlisted}

    @lazy
    def leftovers(self) -> list[Hit]:
        """The words that are neither listed nor part of a date, a place or a number."""
        edges, indexes = self.edges, self.unlisted
        if not indexes:
            return []
        # Each search is skipped once nothing is left for it to explain.
        counted = self.tokens[indexes[0]] in _NUMERALS
        for name in ("numbers", "dates", "places") if counted else ("dates", "places", "numbers"):
            if entities := getattr(self, name):
                taken = covered(entities)
                indexes = [index for index in indexes if edges[2 * index] not in taken]
                if not indexes:
                    return []
        return [Hit(edges[2 * index], edges[2 * index + 1], "", self.tokens[index]) for index in indexes]

    @lazy
    def leftover_runs(self) -> list[tuple[int, int]]:
        """Leftover words that adjoin, which may be one unknown name."""
        runs: list[tuple[int, int]] = []
        for word in self.leftovers:
            joins = runs and self.folded[runs[-1][1] : word.start] in ("", " ", "-", "'")
            runs.append((runs.pop()[0] if joins else word.start, word.end))
        return runs

    @lazy
    def unexplained(self) -> dict[int, int]:
        """How much is left over in each clause: 1 for a Chinese character, 2 for a word."""
        sizes: dict[int, int] = {}
        for word in self.leftovers:
            clause = self.clause(word)
            sizes[clause] = sizes.get(clause, 0) + 1 + word.value.isascii()
        return sizes

    def asked(self, entities: Sequence[S], cues: Iterable[Span]) -> list[S]:
        """The entities in a clause with a cue, or with nothing else to say; the others are background."""
        if not entities or not self.pauses:
            return list(entities)
        cued = self.clauses(cues)
        if cued.issuperset(self.clauses(entities)):
            return list(entities)
        signs = self.all("errand", "occasion", "org", *ASIDES)
        if "starting_point" in self.hits:
            dated = covered(self.dates)  # The 从 of 从9月1号到现在 starts no journey.
            signs += [hit for hit in self.hits["starting_point"] if hit.start not in dated]
        background = self.unexplained.keys() | self.clauses(signs)
        background -= cued
        return [entity for entity in entities if self.clause(entity) not in background or self.is_added(entity)]

    def is_added(self, entity: Span) -> bool:
        """Whether its clause only asks the same of it: 美股那头呢, "Toronto as well?"."""
        start, end = self.clause_span(self.clause(entity))
        return bool(_ONLY_ADDS.fullmatch(f"{self.folded[start : entity.start]}@{self.folded[entity.end : end]}"))
