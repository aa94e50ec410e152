"""What a question does with a tool's money value: "in USD", "for 3 nights", 打八折."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tool_receipts.declared.binding.leftovers import Leftover, own_words
from tool_receipts.declared.binding.measures import measure_of
from tool_receipts.declared.binding.placing import is_listed
from tool_receipts.declared.binding.vocabulary import Vocabulary
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import Extent, Hit, Reading, Span, covered

_BEFORE_A_COUNT = lazy_pattern(r"(?:\b(?:(?:for|buy(?:ing)?|order(?:ing)?|stay(?:ing)?|[x×]) )*|[买要订住租采购×]*) ?$")
_NO_COUNT = lazy_pattern(r"(?:\b(?:in|within|after|per|every|first|last|next|past)|[第每前后近头]) ?$")
_BEFORE_THE_THING = lazy_pattern(r" (?:[x×] |of )?|[x×] ?")
_TOTAL = lazy_pattern(r"\b(?:totals?|in all|altogether)\b|(?:一共|总共|合计|共计|总计|总[价额])(?:多少)?")
_AS_A_TARGET = lazy_pattern(r"(?:\b(?:in|into|to|many) |[换折合算成为值用按]|多少)$")
_BY_MEANS_OF = lazy_pattern(r"\b(?:at|using|with|by)\b|[按用以照]")
_AN_ARTICLE = lazy_pattern(r"\b(?:the|my|our|an?) $")
_NAMING = ("currency", "currency_weak", "yuan")


class Steps(NamedTuple):
    """In the asker's words, as they stand around the value."""

    before: str = ""
    times: str = ""
    after: str = ""
    targets: tuple[str, ...] = ()
    """The currencies that it is wanted in."""

    def following(self, earlier: "Steps") -> "Steps":
        before, after = self.before + earlier.before, earlier.after + self.after
        return Steps(before, self.times or earlier.times, after, self.targets or earlier.targets)


def may_have_steps(reading: Reading, bound: set[int]) -> bool:
    return (
        reading.has(*_NAMING, "arithmetic")
        or "半" in reading.folded
        or any(it.start not in bound for it in reading.numbers)
    )


def steps_in(
    tool: DeclaredTool, reading: Reading, scope: Sequence[Span], mentions: Sequence[Span], left: Sequence[Leftover]
) -> Steps | None:
    """None unless all that is `left` in the scope may be a step. The other tools judge whether it is one."""
    count, counted = _count(tool, reading, scope, mentions)
    taken = covered([counted, *(Extent(*it.span()) for it in _TOTAL.finditer(reading.folded))] if count else [])
    left = _outside(reading, left, taken)
    free = covered(scope) - covered(mentions)
    targets = [it for it in reading.all(*_NAMING) if it.start in free]
    converting = reading.all(*reading.role("converting"), "priced_in") if targets else []
    if not _outside(reading, left, covered([*targets, *converting])):
        is_a_list = all(is_listed(reading, *pair) for pair in pairwise(targets))
        is_wanted = is_a_list and all(_is_a_target(reading, it, mentions) for it in targets[:1])
        return (
            Steps(times=count, targets=tuple(map(reading.said, targets))) if is_wanted and (count or targets) else None
        )
    if not all(
        it.kind in ("name", "word", "shift") or (it.kind == "date" and _dates_a_rate(reading, it)) for it in left
    ):
        return None
    rates = (it for it in reading.all("fx", "rate") if any(words.start <= it.start < words.end for words in left))
    if any(not _BY_MEANS_OF.search(reading.folded, 0, it.start) for it in rates):
        return None  # The rate is what is asked: 美元汇率呢.
    vocabulary = tool.project.chooser.model[tool.name].vocabulary
    return _around_the_value(reading, scope, mentions, left, vocabulary, counted)._replace(times=count)


def _outside(reading: Reading, left: Sequence[Leftover], taken: set[int]) -> list[Leftover]:
    return [it for it in left if any(at not in taken and reading.folded[at] != " " for at in range(it.start, it.end))]


def _is_a_target(reading: Reading, name: Hit, mentions: Sequence[Span]) -> bool:
    """A clause of its own may ask for a rate instead: 美元现在多少."""
    if reading.clause(name) in reading.clauses(mentions) or (mentions and not reading.pauses):
        return True
    is_marked = _AS_A_TARGET.search(reading.folded, 0, name.start) or not (mentions or reading.has("how_much"))
    return bool(is_marked) and not reading.has_in({reading.clause(name)}, "fx", "rate")


def _dates_a_rate(reading: Reading, date: Span) -> bool:
    """In "last year's price in USD", the date is the value's."""
    return any(reading.folded[date.end : it.start] in (" ", "'s ", "", "的") for it in reading.all("fx", "rate"))


def _count(tool: DeclaredTool, reading: Reading, scope: Sequence[Span], mentions: Sequence[Span]) -> tuple[str, Extent]:
    """The 3 of "for 3 nights", with that phrase. A question that asks for a total may have it in its story."""
    folded, found = reading.folded, []
    # Of "3 AB-1234 and CD-5678", the count may be the first's alone.
    if (measure := measure_of(tool)) and not (measure.is_the_thing and len(mentions) > len(tool.slots)):
        free = (set(range(len(folded))) if _TOTAL.search(folded) else covered(scope)) - covered(mentions)
        days = covered(it for it in reading.dates if not it.weak and re.search("[年月].*[月日号]", reading.said(it)))
        for start, end, value in reading.numbers:
            if start not in free or start in days or not value or value == 1 or _NO_COUNT.search(folded, 0, start):
                continue
            after = measure.counted.match(folded, end)
            if not after and measure.is_the_thing and (bare := _BEFORE_THE_THING.match(folded, end)):
                after = bare if any(it.start == bare.end() for it in mentions) else None
            if after and (lead := _BEFORE_A_COUNT.search(folded, 0, start)):
                found.append((f"{value:f}", Extent(lead.start(), after.end())))
    return found[0] if len(found) == 1 else ("", Extent(0, 0))


def _around_the_value(
    reading: Reading,
    scope: Sequence[Span],
    mentions: Sequence[Span],
    left: Sequence[Leftover],
    vocabulary: Vocabulary,
    counted: Extent,
) -> Steps:
    """The value stands where most of the tool's words do, with no step between them."""
    first, last = scope[0].start, scope[-1].end
    edges = [first, *(edge for it in left for edge in (it.start, it.end)), last]
    own = covered(mentions) | own_words(reading, vocabulary) | covered([counted])
    stretches = ([at for at in range(start, end) if at in own] for start, end in list(pairwise(edges))[::2])
    named = max(stretches, key=lambda offsets: (len(covered(mentions).intersection(offsets)), len(offsets)))
    start, end = (named[0], named[-1] + 1) if named else (first, first)
    text = reading.without([counted]).text
    before = _AN_ARTICLE.sub("", text[first:start]) if left[0].start < start else ""
    return Steps(before=before, after=text[end:last].rstrip("?？。. "))
