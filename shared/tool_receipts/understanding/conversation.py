"""What a question asks for in the light of the questions before it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from tool_receipts.asker import Asker
from tool_receipts.reading.question import ASIDES, Reading, lazy
from tool_receipts.schemas.request import MAX_HISTORY_TURNS
from tool_receipts.understanding.accounting.unread import unread_in
from tool_receipts.understanding.fragments import has_no_subject, is_a_courtesy, is_fragment, only_changes_values
from tool_receipts.understanding.handovers import chained, hands_on_an_amount
from tool_receipts.understanding.reader import Reader
from tool_receipts.understanding.replies import LONGEST_PICK, NO_SUCH_CHOICE, picked
from tool_receipts.understanding.stories import without_story_values
from tool_receipts.understanding.turns import Request, Turn
from tool_receipts.understanding.verdicts import Verdict, judge

_NO_FRAMES: Mapping[str, Any] = {}
_WITHIN_REACH = 3
"""How many questions back a fragment may go."""


def _changes(later: Turn | None, earlier: Turn) -> bool:
    calls = [request.binding.calls for request in earlier.requests]
    return later is not None and later.requests[0].binding.calls not in calls


class Conversation:
    """An earlier question is understood only once a later one may depend on it, so a long chat costs little."""

    def __init__(self, reader: Reader, asker: Asker, history: Sequence[str]) -> None:
        self.reader, self.asker, self._history = reader, asker, history

    def turn(self, question: str) -> Turn:
        reading = self.reader.read(question)
        verdicts = self._judge(reading)
        if not self._history or self._stands_alone(question, reading, verdicts) or not (previous := self._previous):
            return self.accounted(self._requested(reading, verdicts))
        reply = picked(question, previous.candidates)
        if reply == NO_SUCH_CHOICE:
            return previous
        meant = self.reader.read(reply) if reply else reading
        refers = meant.has("there", "that_day")
        meant = self._with_references(meant) if refers else meant
        verdicts = verdicts if meant is reading else self._judge(meant)
        return self.accounted(self._going_on(meant, verdicts, previous, refers=refers))

    def history_for_documents(self) -> list[str]:
        """The latest questions, without the words that were a tool's."""
        shown = []
        for question, turn in islice(self._backwards(), MAX_HISTORY_TURNS):
            shorn = (verdict.notice.question for verdict in turn.verdicts if verdict.wanted)
            shown.append(next(filter(None, shorn), question))
        return shown[::-1]

    @lazy
    def _before(self) -> "Conversation":
        return Conversation(self.reader, self.asker, self._history[:-1])

    @lazy
    def _last(self) -> Turn:
        return self._before.turn(self._history[-1])

    def _backwards(self) -> Iterator[tuple[str, Turn]]:
        conversation = self
        while conversation._history:
            yield conversation._history[-1], conversation._last
            conversation = conversation._before

    def _earlier(self) -> Iterator[Turn]:
        """Latest first."""
        return (turn for _, turn in self._backwards() if turn.requests or not is_a_courtesy(turn.reading))

    @lazy
    def _previous(self) -> Turn | None:
        return next(self._earlier(), None)

    def _stands_alone(self, question: str, reading: Reading, verdicts: list[Verdict]) -> bool:
        """Whether it is a whole question that no tool takes, whatever came before it."""
        if any(verdict.wanted for verdict in verdicts) or reading.has("there", "that_day"):
            return False
        if (len(question) <= LONGEST_PICK and not reading.asking) or is_fragment(reading, None):
            return False
        chooser = self.reader.chooser
        return not (chooser and any(chooser.is_reply(tool, reading) for tool in self.reader.tools))

    def accounted(self, turn: Turn) -> Turn:
        """With what it leaves unread. What a follow-up takes over from the question before, it takes over whole."""
        if not turn.requests:
            return turn
        unread = unread_in(self.reader, turn.reading, turn.requests)
        if self._history and self._previous and self._previous.unread and only_changes_values(turn.reading):
            tools = {request.tool for request in turn.requests}
            unread += [left for left in self._previous.unread if left.tool in tools and left.is_inherited]
        return turn._replace(unread=unread) if unread or turn.unread else turn

    def request(self, verdict: Verdict, earlier: Any = None) -> Request:
        """`earlier` is the tool's frame of the question before."""
        binder, reading, notice = self.reader.binders[verdict.tool], verdict.reading, verdict.notice
        if not (notice.sure or notice.needs_document):
            reading = without_story_values(verdict, self.asker)
        frame = binder.follow(earlier, reading, self.asker) if earlier is not None else None
        frame = binder.frame(reading, self.asker) if frame is None else frame
        return Request(verdict.tool, frame, binder.bind(frame, self.asker), notice.cues, notice.why, verdict.decided_by)

    def _judge(self, reading: Reading) -> list[Verdict]:
        return judge(self.reader, reading, self.asker)

    def _requested(self, reading: Reading, verdicts: list[Verdict], frames: Mapping[str, Any] = _NO_FRAMES) -> Turn:
        """`frames` are those of the question before, by tool."""
        requests, subject = [], None
        for verdict in verdicts:
            if verdict.wanted:
                requests.append(self.request(verdict, frames.get(verdict.tool)))
                subject = reading.text if verdict.notice.needs_document else subject
        if verdicts and verdicts[0].notice.supplies_date:
            requests = chained(requests)
        return Turn(reading, requests, verdicts, subject)

    def _going_on(self, reading: Reading, verdicts: list[Verdict], previous: Turn, *, refers: bool) -> Turn:
        if not previous.requests:
            turn = self._requested(reading, verdicts)
            return self._after_no_tool(turn, previous) if is_fragment(reading, previous.reading) else turn
        frames = {before.tool: before.frame for before in previous.requests}
        wanted = [verdict for verdict in verdicts if verdict.wanted]
        if any(verdict.tool in frames for verdict in wanted):
            turn = self._requested(reading, verdicts, frames)
            return turn._replace(subject=turn.subject or previous.subject)
        is_new = any(verdict.notice.strong for verdict in wanted) and not has_no_subject(reading)
        if not is_new and (followed := self._taken_up(reading, previous)):
            return followed
        # 折合多少美元 is for the rate's tool, but starts from the value just given.
        followed = self._followed(reading, previous) if is_new and self.reader.chooser else None
        if followed and hands_on_an_amount(followed.requests[0].binding, (verdict.notice for verdict in wanted)):
            return followed
        # 那天气呢 turns to another tool, and borrows the place and the day as a second clause would.
        reading.previous = previous.reading
        reading.whole = previous.reading if refers or reading.leans else None
        return self._requested(reading, verdicts)

    def _taken_up(self, reading: Reading, previous: Turn) -> Turn | None:
        """A place that changes nothing in the last request goes back to one that it does change: 北京呢."""
        followed = self._followed(reading, previous)
        if _changes(followed, previous) or not reading.leans or all(place.weak for place in reading.places):
            return followed
        for turn in islice(self._earlier(), 1, _WITHIN_REACH):
            if turn.reading.places and _changes(resumed := self._followed(reading, turn), turn):
                return resumed
        return followed

    def _followed(self, reading: Reading, previous: Turn) -> Turn | None:
        """A fragment with no cue of its own, as a change to the request before."""
        if self.reader.is_for_documents(reading):
            return None
        chooser, fragment = self.reader.chooser, is_fragment(reading, previous.reading)
        for before in previous.requests:
            binder = self.reader.binders[before.tool]
            goes_on = fragment or (chooser and chooser.is_reply(before.tool, reading))
            if goes_on and (frame := binder.follow(before.frame, reading, self.asker)) is not None:
                request = Request(before.tool, frame, binder.bind(frame, self.asker), (), "follows the question before")
                # 那2024年呢 changes the question for the documents, which complete it from the history.
                return Turn(reading, [request], subject=None if reading.dates else previous.subject)
        return None

    def _after_no_tool(self, turn: Turn, previous: Turn) -> Turn:
        """A fragment after a question for the documents finishes that question: 折合成美元呢, "and in Tokyo?"."""
        before = previous.subject or previous.reading.text
        if self.reader.chooser and self.reader.chooser.changes_only_a_code(turn.reading, previous.reading):
            return Turn(turn.reading, subject=before)
        if any(verdict.wanted and (verdict.notice.bound or verdict.notice.sure) for verdict in turn.verdicts):
            return turn
        joined = self.reader.read(f"{before.rstrip('?？。. ')} {turn.reading.text}")
        was_unfinished = not previous.reading.leftovers and not previous.reading.has(*ASIDES)
        for verdict in self._judge(joined):
            converts = verdict.notice.needs_document
            if verdict.wanted and (was_unfinished or (converts and turn.verdicts)):
                return Turn(joined, [self.request(verdict)], subject=before if converts else None)
        # 那台风天呢 goes on from a policy on 暴雪天.
        fresh = [each for each in turn.verdicts if not previous.reading.has(*self.reader.binders[each.tool].CUES or ())]
        if any(verdict.wanted and verdict.notice.strong for verdict in fresh):
            return turn
        return Turn(turn.reading, subject=before if turn.reading.has("follow", "and") else None)

    def _with_references(self, reading: Reading) -> Reading:
        """Writes out 那边 and "that day" as the place and the day last named."""
        text = reading.text
        for hit in reversed(reading.all("there", "that_day")):
            kind = "places" if hit.tag == "there" else "dates"
            if any(not entity.weak for entity in getattr(reading, kind)):
                continue
            for turn in self._earlier():
                if named := [entity for entity in getattr(turn.reading, kind) if not entity.weak or turn.requests]:
                    text = text[: hit.start] + turn.reading.said(named[-1]) + text[hit.end :]
                    break
        return reading if text == reading.text else self.reader.read(text)
