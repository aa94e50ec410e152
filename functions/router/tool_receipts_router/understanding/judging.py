"""Tells a wish for a live value from a mention of a tool's words."""

from itertools import pairwise
from typing import Literal, NamedTuple

from tool_receipts.reading.binder import Notice
from tool_receipts.reading.question import ASIDES, Reading, covered
from tool_receipts_router.understanding import classifier
from tool_receipts_router.understanding.binders import binders

DOUBTFUL = 1.5
"""A classifier's score, in log-odds, that is nearer to zero than this is worth an LLM's opinion."""

_VETOES = ("source", "figure", "lookalike", "elsewhere")
_IN_NAMES = ("lookalike", "elsewhere")
_FULL_STOPS = frozenset(";!?。.")
_TOO_MUCH_ELSE = 12
"""A weak cue is noise beside this many unlisted words."""


class Verdict(NamedTuple):
    tool: str
    reading: Reading
    """The tool's part of the question."""
    notice: Notice
    wanted: bool
    decided_by: Literal["rules", "classifier", "llm"] = "rules"
    doubtful: bool = False


def noticed(reading: Reading) -> list[tuple[str, Notice]]:
    tags = reading.hits.keys()
    return [
        (tool, notice)
        for tool, binder in binders().items()
        if not tags.isdisjoint(binder.CUES) and (notice := binder.notice(reading))
    ]


def parts(reading: Reading) -> list[tuple[str, Reading, Notice]]:
    """Each tool that the question has words for, with its part of the question."""
    notices = noticed(reading)
    if len(notices) < 2:
        return [(tool, reading, notice) for tool, notice in notices]
    cues = sorted((cue.start, cue.end, tool) for tool, notice in notices for cue in notice.cues)
    stretches: list[tuple[int, str]] = [(0, cues[0][2])]
    for (_, end, tool), (start, _, following) in pairwise(cues):
        if tool != following:
            cut = _cut(reading, end, start)
            if cut is None:
                return [(tool, reading, notice) for tool, notice in notices]
            stretches.append((cut, following))
    found = []
    for tool in dict.fromkeys(tool for _, tool in stretches):
        spans = pairwise([*stretches, (len(reading.text), "")])
        part = reading.without((start, end) for (start, owner), (end, _) in spans if owner != tool)
        part.whole = reading
        if notice := binders()[tool].notice(part) if part.has(*binders()[tool].CUES) else None:
            found.append((tool, part, notice))
    return found


def _cut(reading: Reading, start: int, end: int) -> int | None:
    """Where one request ends and the next begins, between two tools' cues."""
    pauses = [pause for pause in reading.pauses if start <= pause <= end]
    stops = [pause for pause in pauses if reading.folded[pause - 1] in _FULL_STOPS or reading.after(pause, "also", "and")]
    joins = [hit.start for hit in reading.all("and") if start <= hit.start < end]
    return next(iter(stops or pauses or joins), None)


def by_rules(tool: str, reading: Reading, notice: Notice) -> bool | None:
    """None when the rules are unsure."""
    if reading.has("wording"):
        return False
    if notice.needs_document:
        return True
    asides = [hit for hit in reading.all(*ASIDES, "elsewhere") if hit.tag != "lookalike" or hit.value == tool]
    if asides and notice.strong and reading.unlisted and all(hit.tag in _IN_NAMES for hit in asides):
        names = covered(place for place in reading.places if not place.weak)
        asides = [hit for hit in asides if hit.start not in names]  # 黄山风景区, Newport News
    if not notice.strong and len(reading.unlisted) > _TOO_MUCH_ELSE and not (notice.bound or reading.has("when", "now") or reading.pauses[:-1] and reading.folded.isascii() or reading.has("price", "convert")):
        return False
    if not asides and notice.strong and not reading.has("org") and not reading.leftovers:
        return True
    cued = reading.clauses(notice.cues)
    if asides and not notice.bound and not cued.isdisjoint(reading.clauses(hit for hit in asides if hit.tag in _VETOES)):
        return False
    if not reading.pauses:
        return None
    if cued.isdisjoint(reading.asking):
        # The cue only sets the scene for a question about a document.
        return False if reading.has_in(reading.asking, "source") and not reading.has("also") else None
    plain = any(clause not in reading.unexplained for clause in cued & reading.asking)
    if plain and notice.strong and notice.bound and not reading.has_in(reading.asking, "org", *ASIDES):
        return True
    return None


def judge(reading: Reading) -> list[Verdict]:
    verdicts = [_verdict(*part) for part in parts(reading)]
    wanted = [verdict for verdict in verdicts if verdict.wanted]
    if len(wanted) > 1 and reading.asking:
        # 明天打台风，港股开吗 states the one and asks the other.
        wanted = [verdict for verdict in wanted if _is_a_request(verdict)] or wanted
    if len(wanted) == 1 and wanted[0].reading.whole:
        # The other tool's word was only part of the story, so its clauses are this tool's background.
        notice = binders()[wanted[0].tool].notice(reading) or wanted[0].notice
        return [wanted[0]._replace(reading=reading, notice=notice)]
    if len(wanted) > 1 and not wanted[0].reading.whole:
        return [verdict for verdict in wanted if verdict.notice.strong] or wanted[:1]
    return wanted or verdicts


def _is_a_request(verdict: Verdict) -> bool:
    return bool(verdict.reading.asking) or verdict.reading.has("topic", "also") or len(verdict.notice.cues) > 1


def _verdict(tool: str, reading: Reading, notice: Notice) -> Verdict:
    sure = by_rules(tool, reading, notice)
    if sure is not None:
        return Verdict(tool, reading, notice, sure)
    score = classifier.score(tool, reading, notice)
    return Verdict(tool, reading, notice, score > 0, "classifier", abs(score) < DOUBTFUL)
