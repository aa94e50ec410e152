"""Tells a wish for a live value from a mention of a tool's words."""

import re
from functools import partial
from itertools import pairwise
from typing import Literal, NamedTuple

from tool_receipts.asker import Asker
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.reading.question import ASIDES, Extent, Hit, Reading, covered
from tool_receipts.reading.sums.gate import may_set_a_sum
from tool_receipts.tools.binder import Claim, Notice
from tool_receipts.understanding import classifier, side_questions
from tool_receipts.understanding.fragments import LEANING, only_changes_values
from tool_receipts.understanding.handovers import handed_over, with_its_steps
from tool_receipts.understanding.parts import cut_apart, without_rivals
from tool_receipts.understanding.reader import Reader

DOUBTFUL = 1.5
"""A classifier's score, in log-odds, that is nearer to zero than this is worth an LLM's opinion."""

_POINTING_AWAY = (*ASIDES, "elsewhere")
_VETOES = ("source", "figure", "lookalike", "elsewhere")
_IN_NAMES = ("lookalike", "elsewhere")
_DEFINING = frozenset({"what is", "what are", "what is a", "what is an", "是什么", "是啥", "什么是", "系咩"})
_BY_WHAT_METHOD = re.compile("(?:怎么|如何|怎样)(?:算|定|取|折|换算)|按.{1,12}还是")
_HAS_HAPPENED = lazy_pattern(r"[延推迟后前挪]了|\b(?:was|been|got) (?:pushed|moved|put|brought|postponed|delayed)\b")
"""A day that has moved is told, and no date is asked for."""
_SHORT = 5
_MOST_SENTENCES = 4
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


def by_rules(tool: str, reading: Reading, notice: Notice) -> bool | None:
    """None when the rules are unsure."""
    if notice.sure:
        return True
    if "wording" in reading.hits or _asks_for_a_rule(reading, notice):
        return False
    if notice.needs_document:
        return True
    if _asks_what_it_is(reading, notice) or (not notice.strong and _is_noise(reading, notice)):
        return False
    if asides := _asides(tool, reading, notice):
        vetoed = reading.clauses([hit for hit in asides if hit.tag in _VETOES])
        if not notice.bound and not vetoed.isdisjoint(reading.clauses(notice.cues)):
            return False
    elif notice.strong and "org" not in reading.hits and not reading.leftovers:
        return True
    return _by_the_asking_clause(reading, notice) if reading.pauses else None


def _asks_for_a_rule(reading: Reading, notice: Notice) -> bool:
    """Which value is to be used is for a policy to say: 报销用什么汇率, "which day's rate applies to invoices"."""
    if notice.needs_document or not reading.has("policy", "paid", "org"):
        return False
    if "policy" not in reading.hits:
        return not notice.bound and bool(_BY_WHAT_METHOD.search(reading.folded))
    # 英国使用什么货币 asks what a country does, and not what the asker should.
    rules = [hit for hit in reading.hits["policy"] if not reading.before(hit.start, *reading.role("homeland"))]
    clauses = reading.clauses(rules) & reading.asking
    cued = reading.clauses(notice.cues)
    return bool(clauses) and cued & reading.asking <= clauses and not (notice.bound and reading.has("how_much"))


def _asks_what_it_is(reading: Reading, notice: Notice) -> bool:
    """As in "what is humidity?" and 雾霾是什么."""
    if len(reading.pieces) > _SHORT or len(notice.cues) != 1:
        return False
    cue = notice.cues[0]
    return (reading.folded[: cue.start] + reading.folded[cue.end :]).strip(" ?") in _DEFINING


def _is_noise(reading: Reading, notice: Notice) -> bool:
    """A weak cue in a long question with no time and no price in it."""
    if len(reading.tokens) <= _TOO_MUCH_ELSE or notice.bound or len(reading.unlisted) <= _TOO_MUCH_ELSE:
        return False
    return not reading.has("when", "now", "price", *reading.role("converting")) and not (
        reading.pauses and reading.folded.isascii()
    )


def _asides(tool: str, reading: Reading, notice: Notice) -> list[Hit]:
    if not reading.has(*_POINTING_AWAY):
        return []
    asides = [hit for hit in reading.all(*_POINTING_AWAY) if hit.tag != "lookalike" or hit.value == tool]
    if notice.strong and reading.unlisted and all(hit.tag in _IN_NAMES for hit in asides):
        names = covered(place for place in reading.places if not place.weak)
        return [hit for hit in asides if hit.start not in names]  # 黄山风景区, Newport News
    return asides


def _by_the_asking_clause(reading: Reading, notice: Notice) -> bool | None:
    """Of several clauses, the one that asks decides, and the others are reasons for asking."""
    asked = reading.clauses(notice.cues) & reading.asking
    if not asked:
        return False if reading.has_in(reading.asking, "source") and "also" not in reading.hits else None
    if notice.strong and notice.bound and not reading.has_in(reading.asking, "org", *ASIDES):
        return True if asked - reading.unexplained.keys() else None
    return None


def judge(reader: Reader, reading: Reading, asker: Asker) -> list[Verdict]:
    verdicts = _judge_whole(reader, reading, asker)
    if reading.pauses and (several := _clause_by_clause(reader, reading, asker, verdicts)):
        return several
    if "and" in reading.hits and len(verdicts) == 1 and verdicts[0].wanted and not verdicts[0].notice.sure:
        joined = side_questions.joined_to(reader, reading, verdicts[0].notice.cues)
        if joined and joined.tool != verdicts[0].tool:
            return _in_order([*verdicts, Verdict(*joined, wanted=True)])
    if any(verdict.wanted for verdict in verdicts) or (not verdicts and not reading.once(may_set_a_sum)):
        return verdicts
    return _in_one_sentence(reader, reading) or verdicts


def _clause_by_clause(reader: Reader, reading: Reading, asker: Asker, whole: list[Verdict]) -> list[Verdict]:
    """Empty unless a clause is a question of its own that the verdicts on the whole have missed."""
    wanted = [verdict for verdict in whole if verdict.wanted]
    if any(verdict.notice.needs_document or verdict.notice.supplies_date for verdict in wanted):
        return []
    apart = dict(side_questions.in_clauses(reader, reading))
    heard = {(verdict.tool, reading.clause(cue)) for verdict in wanted for cue in verdict.notice.cues}
    missed = [clause for clause, claim in apart.items() if (claim.tool, reading.clause(clause)) not in heard]
    if not missed:
        return []
    rest = reading.without(apart)
    rest.whole = reading
    used = set().union(*(_uses(reader, asker, Claim(*verdict[:3])) or () for verdict in wanted))
    if any(_is_a_step(reading, clause, rest, used) for clause in missed):
        return []
    others = [verdict for verdict in _judge_whole(reader, rest, asker) if verdict.wanted]
    found = [*others, *(Verdict(*claim, wanted=True) for claim in apart.values())]
    return _in_order(found) if len(found) > 1 else []


def _is_a_step(reading: Reading, clause: Extent, rest: Reading, used: set[int]) -> bool:
    """Whether the rest goes on from its figures: 100加200是多少，换成美元呢."""
    figures = [number for number in reading.numbers if clause.start <= number.start < clause.end]
    if figures and not rest.numbers and rest.leans and only_changes_values(rest):
        return True
    if used.isdisjoint(covered(figures)):
        return False
    is_bare = rest.folded.strip() and not rest.numbers
    return bool(not reading.asking or is_bare or LEANING.search(rest.folded))


def _in_order(verdicts: list[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=lambda verdict: min((cue.start for cue in verdict.notice.cues), default=0))


def _in_one_sentence(reader: Reader, reading: Reading) -> list[Verdict]:
    """A sentence that is a whole request by itself stays one, whatever the others say. They are accounted for."""
    edges = [0, *reading.sentence_starts, len(reading.text)]
    if not 2 < len(edges) <= _MOST_SENTENCES + 1 or reader.is_for_documents(reading):
        return []
    for start, end in pairwise(edges):
        alone = reading.without([(0, start), (end, len(reading.text))])
        # Figures that lead up to a question in another sentence set no sum of their own.
        leads_up = bool(reading.asking) and end < len(reading.text) and alone.once(may_set_a_sum)
        is_a_statement = ("i" in alone.tokens or leads_up) and not alone.asking
        claims = [] if is_a_statement else reader.claims(alone)
        if len(claims) == 1 and _is_whole(claims[0].notice) and by_rules(*claims[0]):
            return [Verdict(*claims[0], wanted=True)]
    return []


def _is_whole(notice: Notice) -> bool:
    return (notice.bound or len(notice.cues) > 1) and not notice.needs_document


def _judge_whole(reader: Reader, reading: Reading, asker: Asker) -> list[Verdict]:
    claims = reader.claims(reading)
    if steps := handed_over(reader, reading, claims):
        return [Verdict(*claim, wanted=True) for claim in steps]
    claims = [claim for claim in claims if not claim.notice.supplies_date]
    if len(claims) < 2 or len(claims := with_its_steps(reader, claims, asker)) < 2:
        return list(map(_verdict, claims))
    claims = cut_apart(reader, reading, without_rivals(reading, claims, partial(_uses, reader, asker)))
    verdicts = list(map(_verdict, claims))
    wanted = [verdict for verdict in verdicts if verdict.wanted]
    if len(wanted) > 1 and (reading.asking or not all(each.notice.strong or each.reading.dates for each in wanted)):
        # 明天打台风，港股开吗 states the one and asks the other.
        wanted = [verdict for verdict in wanted if _is_a_request(verdict)] or wanted
    if len(wanted) == 1 and wanted[0].reading.whole:
        # The other tool's word was only part of the story, so its clauses are this tool's background.
        notice = reader.notice_again(Claim(*wanted[0][:3]), reading) or wanted[0].notice
        return [wanted[0]._replace(reading=reading, notice=notice)]
    if len(wanted) > 1 and not wanted[0].reading.whole:
        return [verdict for verdict in wanted if verdict.notice.strong or verdict.notice.sure] or wanted[:1]
    return wanted or verdicts


def _uses(reader: Reader, asker: Asker, claim: Claim) -> set[int] | None:
    if not _verdict(claim).wanted:
        return None
    binder = reader.binders[claim.tool]
    return covered(binder.bind(binder.frame(claim.reading, asker), asker).used or claim.notice.cues)


def _is_a_request(verdict: Verdict) -> bool:
    reading, notice = verdict.reading, verdict.notice
    if not reading.asking and _HAS_HAPPENED.search(reading.folded):
        return False
    return notice.sure or bool(reading.asking) or reading.has("topic", "also") or len(notice.cues) > 1


def _verdict(claim: Claim) -> Verdict:
    sure = by_rules(*claim)
    if sure is not None:
        return Verdict(*claim, sure)
    score = classifier.score(*claim)
    return Verdict(*claim, score > 0, "classifier", abs(score) < DOUBTFUL)
