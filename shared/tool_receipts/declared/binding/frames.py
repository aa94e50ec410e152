"""What a question says to a declared tool, before any default is applied."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.declared.binding.leftovers import Leftover, is_about_self, leftovers, speaks_of_self, synonyms
from tool_receipts.declared.binding.measures import measures_in
from tool_receipts.declared.binding.placing import Placed, codes_among, paired, placed, strays, the_wrong_way, totalling
from tool_receipts.declared.binding.slots import TextSlot, Value
from tool_receipts.declared.binding.topics import names_a_topic
from tool_receipts.declared.binding.work import Work, scopes, work_in
from tool_receipts.declared.placeholders import PLACEHOLDER
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.reading.question import Extent, Reading, Span, covered

_SURE_DESPITE_UNKNOWN_WORDS = 1.0
"""Below this score, an unknown word is as likely to be what is asked: the price of AB-1234, and not its stock."""

_ANOTHER_QUESTION = ("asks", "past", "future")

Values = dict[str, list[Value]]


class Frame(NamedTuple):
    values: Values
    used: Sequence[Span]
    says_something: bool
    readings: Sequence[str] = ()
    """When it is unclear what is asked, the question as each tool that may be meant would have it."""
    someone_else: str = ""
    """Words that may name another person than the user."""
    doubtful: Sequence[str] = ()
    """The words that made it unclear."""
    work: Work | None = None
    groups: Sequence[Values] = ()
    """Those of the values that go together, where not all do."""


def frame_of(tool: DeclaredTool, reading: Reading, asker: Asker, earlier: Frame | None = None) -> Frame:
    chooser = tool.project.chooser
    choice = chooser.choice_of(tool.name, reading)
    region: Sequence[Span] = choice.region if choice else [Extent(0, len(reading.text))]
    everywhere = choice.mentions if choice else placed(tool, reading)
    awaited = _awaited(tool, earlier) if earlier and not choice else None
    if earlier and not choice:
        everywhere = _in_a_reply(tool, reading, everywhere, awaited)
    work = earlier.work if earlier and (not choice or choice.is_bare or reading.leans) else None
    has_steps = False
    for scope in scopes(tool, reading, region, everywhere):
        mentions, left = _read(tool, reading, scope, everywhere, earlier)
        if found := work_in(tool, reading, asker, scope, [*chain(*mentions.values())], left, work):
            work, region, left, has_steps = found, scope, [], True
            break
    else:
        mentions, left = _read(tool, reading, region, everywhere, earlier)
    bound = [*chain(*mentions.values())]
    values = _values(tool, mentions, reading, asker, earlier.values if earlier else {})
    unknown = sorted((it for it in left if it.kind in ("name", "word")), key=lambda it: it.kind)
    missed = _missed(tool, values, earlier) if unknown else None
    if missed:
        # 成都 is none of the choices. It is asked about, and never replaced by a default or by the city before.
        values[missed] = [Value(reading.said(unknown[0]))]
        left.remove(unknown[0])
    has_unknown_words = any(it.kind in ("word", *_ANOTHER_QUESTION) for it in left)
    offered = []
    someone_else = _someone_else(tool, reading, left, bound) if tool.is_personal else ""
    if choice and (choice.rival or _is_in_doubt(tool, reading, choice.score, left) or _lacks_the_fact(tool, reading)):
        offered = [_restated(tool.project.tools[name], reading) for name in (tool.name, choice.rival) if name]
    elif earlier and (not choice or choice.is_bare):
        # Another value settles neither what was asked before, nor about whom.
        offered = [_restated(tool, reading)] if earlier.readings else []
        someone_else = someone_else or ("" if speaks_of_self(reading) else earlier.someone_else)
    is_a_change = (
        bool(mentions) or has_steps or (bool(left or missed) and (reading.leans or missed == awaited is not None))
    )
    return Frame(
        values=(earlier.values if earlier else {}) | values,
        used=[*_without(region, [] if offered else left), *bound],
        says_something=bool(choice) or (is_a_change and not has_unknown_words),
        readings=offered,
        someone_else=someone_else,
        doubtful=_quoted(reading, left) if offered else (),
        work=work,
        groups=_groups(mentions, values, earlier.groups if earlier else ()),
    )


def _read(
    tool: DeclaredTool, reading: Reading, region: Sequence[Span], everywhere: Placed, earlier: Frame | None
) -> tuple[Placed, list[Leftover]]:
    """A region's values, and what is left of it."""
    mentions = _asked(everywhere, region)
    if stray := strays(reading, mentions, earlier.values if earlier else ()):
        kept = {name: [it for it in found if it not in stray] for name, found in mentions.items()}
        mentions = {name: found for name, found in kept.items() if found}
    vocabulary = tool.project.chooser.model[tool.name].vocabulary
    own_measures, other_measures = measures_in(tool, reading, [*chain(*mentions.values())])
    codes = codes_among(tool, mentions)
    left = leftovers(reading, region, covered(chain(stray, own_measures, *mentions.values())), vocabulary, codes)
    # Outside the clause that asks, an unknown word would pass for a story's.
    left = [it._replace(kind="asks") if it.kind == "word" and _is_in_a_topic(reading, it, codes) else it for it in left]
    left += [Leftover(it[0], it[1], "asks") for it in (*stray, *the_wrong_way(tool, reading, mentions))]
    left += [Leftover(*words, "shift") for words in totalling(reading, mentions)]
    left += [Leftover(*words, "asks") for words in other_measures if words.start in covered(region)]
    return mentions, sorted(it for it in left if not _is_dated(it, tool, mentions, earlier))


def _is_in_a_topic(reading: Reading, words: Span, codes: Sequence[Span]) -> bool:
    return names_a_topic(reading, Extent(*reading.clause_span(reading.clause(words))), codes)


def _values(tool: DeclaredTool, mentions: Placed, reading: Reading, asker: Asker, before: Values) -> Values:
    return {
        name: [tool.slots[name].value_after(before.get(name, ()), it, reading, asker) for it in found]
        for name, found in mentions.items()
    }


def _groups(mentions: Placed, values: Values, earlier: Sequence[Values]) -> list[Values]:
    groups = [
        {name: [values[name][mentions[name].index(it)] for it in said] for name, said in group.items()}
        for group in paired(mentions)
    ]
    return groups or [group for group in earlier if group.keys().isdisjoint(mentions)]


def _is_dated(words: Leftover, tool: DeclaredTool, mentions: Placed, earlier: Frame | None) -> bool:
    """Whether it is a tense that goes with a param's day. A tool that looks back has no forecast."""
    params = (tool.slots[name].param for name in (*mentions, *(earlier.values if earlier else ())))
    dated = [param for param in params if param.type in ("date", "period")]
    return any(words.kind == "past" or (words.kind == "future" and param.prefer != "past") for param in dated)


def _is_in_doubt(tool: DeclaredTool, reading: Reading, score: float, left: Sequence[Leftover]) -> bool:
    """Whether what is left may change what is asked, and not only add to it."""
    if any(it.kind in _ANOTHER_QUESTION or (it.kind == "date" and _is_another_day(reading, it)) for it in left):
        return True
    if not (unknown := [it for it in left if it.kind == "word"]):
        return False
    vocabulary = tool.project.chooser.model[tool.name].vocabulary
    subjects = vocabulary.subjects_in(reading)
    if not subjects and score < _SURE_DESPITE_UNKNOWN_WORDS:
        return True
    # It stands in a subject's place ("rooms that are booked"), or makes another thing of it ("sick leave").
    named = [*chain(*subjects)] or synonyms(reading, vocabulary)
    return not all(subjects) or any(_adjoin(reading, word, it) for word in unknown for it in named)


def _is_another_day(reading: Reading, words: Span) -> bool:
    """An hour only narrows the day, and the day of a journey may be no more than its story."""
    return not reading.has("errand") and any(it.start == words.start and not it.part for it in reading.dates)


def _adjoin(reading: Reading, one: Span, other: Span) -> bool:
    return not reading.folded[min(one.end, other.end) : max(one.start, other.start)].strip(" -'’")


def _quoted(reading: Reading, left: Sequence[Leftover]) -> list[str]:
    """Those that adjoin or overlap are quoted as one."""
    runs: list[Extent] = []
    for it in sorted(left):
        before = runs.pop() if runs and _adjoin(reading, runs[-1], it) else it
        runs.append(Extent(before.start, max(before.end, it.end)))
    return [reading.said(run) for run in runs]


def _lacks_the_fact(tool: DeclaredTool, reading: Reading) -> bool:
    """Without "limit" or a word like it, "do we have a hotel in Shanghai?" only shares its subject."""
    fact = tool.project.chooser.model[tool.name].vocabulary.fact
    return fact is not None and not any(fact.found(reading.folded))


def _in_a_reply(tool: DeclaredTool, reading: Reading, mentions: Placed, awaited: str | None) -> Placed:
    """A fragment has no words around a value to say whose it is, so it goes to the param that was asked for."""
    texts = {name: slot for name, slot in tool.slots.items() if isinstance(slot, TextSlot)}
    if not mentions:
        name = awaited or (next(iter(texts)) if len(texts) == 1 and reading.leans else None)
        return {name: found} if name in texts and (found := texts[name].whole(reading)) else {}
    instead = tool.slots[awaited].mentions(reading) if awaited and len(mentions) == 1 else []
    return {awaited: instead} if awaited and len(instead) == 1 else mentions


def _asked(mentions: Placed, region: Sequence[Span]) -> Placed:
    """Those in the part that asks. It can point to one elsewhere, but not choose among several."""
    inside, asked = covered(region), {}
    for name, found in mentions.items():
        if near := [it for it in found if it.start in inside] or (found if len(found) == 1 else []):
            asked[name] = near
    return asked


def _awaited(tool: DeclaredTool, earlier: Frame) -> str | None:
    """The param that the question before was asked back for."""
    for name, slot in tool.slots.items():
        values = earlier.values.get(name)
        if any(it.value is None for it in values) if values else slot.is_required:
            return name
    return None


def _missed(tool: DeclaredTool, values: Values, earlier: Frame | None) -> str | None:
    """The param that an unknown name was most likely meant for."""
    unfilled = [name for name, slot in tool.slots.items() if slot.is_open and name not in values]
    # One that would otherwise be filled silently comes last, since a required one is asked for anyway.
    awaited = _awaited(tool, Frame((earlier.values if earlier else {}) | values, (), True))
    return awaited if awaited in unfilled else next(iter(unfilled), None)


def _without(region: Sequence[Span], left: Sequence[Leftover]) -> Iterator[Extent]:
    for span in region:
        at = span.start
        for gap in left:
            if span.start <= gap.start < span.end:
                yield Extent(at, max(at, gap.start))
                at = max(at, gap.end)
        yield Extent(at, max(at, span.end))


def _restated(tool: DeclaredTool, reading: Reading) -> str:
    """The tool's nearest example, with the question's values."""
    mentions = placed(tool, reading)
    example = tool.project.chooser.nearest(tool.name, reading)
    said = {name: reading.said(found[0]) for name, found in mentions.items()}
    return PLACEHOLDER.sub(lambda found: said.get(found["name"], "…"), example)


def _someone_else(tool: DeclaredTool, reading: Reading, left: Sequence[Leftover], bound: Sequence[Span]) -> str:
    if is_about_self(reading):
        return next((reading.said(it) for it in left if it.kind == "person"), "")
    # A name outside the clause that asks still says whose it is: 张三，还有几天年假.
    vocabulary = tool.project.chooser.model[tool.name].vocabulary
    anywhere = leftovers(reading, [Extent(0, len(reading.text))], covered(bound), vocabulary)
    return next((reading.said(it) for it in anywhere if it.kind in ("person", "name", "word")), "")
