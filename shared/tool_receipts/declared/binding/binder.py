"""Makes calls of a question that the chooser gave to a declared tool."""

from itertools import chain, islice, product

from tool_receipts.asker import Asker
from tool_receipts.declared.binding.calls import MESSAGES, label, make_call
from tool_receipts.declared.binding.frames import Frame, frame_of
from tool_receipts.declared.binding.work import with_work
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.reading.lexicon import WordList
from tool_receipts.reading.question import Reading
from tool_receipts.schemas.plan import clarify, unsupported
from tool_receipts.schemas.request import MAX_CALLS
from tool_receipts.tools.binder import Binding


class DeclaredBinder:
    WORD_LISTS: tuple[WordList, ...] = ()
    CUES: frozenset[str] | None = frozenset()
    """None of its own: one chooser speaks for all the declared tools."""

    def __init__(self, tool: DeclaredTool) -> None:
        self._tool = tool

    def notice(self, reading: Reading) -> None:
        return None

    def frame(self, reading: Reading, asker: Asker) -> Frame:
        return frame_of(self._tool, reading, asker)

    def follow(self, earlier: Frame, reading: Reading, asker: Asker) -> Frame | None:
        frame = frame_of(self._tool, reading, asker, earlier)
        return frame if frame.says_something else None

    def bind(self, frame: Frame, asker: Asker) -> Binding:
        tool = self._tool
        combined = (product(*(frame.values | group).values()) for group in frame.groups or [{}])
        each = islice(chain.from_iterable(combined), MAX_CALLS + 1)
        calls = [make_call(tool, dict(zip(frame.values, values, strict=True)), asker) for values in each]
        params = calls[0]["params"]
        if frame.readings:
            if len(frame.readings) == 1:
                words = MESSAGES.separator.spoken(asker.lang).join(f"“{it}”" for it in frame.doubtful)
                message = MESSAGES.this_despite if words else MESSAGES.this_question
            else:
                words, message = "", MESSAGES.which_question
            question = asker.phrase(message, words=words, one=frame.readings[0], other=frame.readings[-1])
            call = clarify(tool.name, params, [], question, frame.readings)
            return Binding([call], used=frame.used, unread=frame.doubtful)
        if frame.someone_else:
            refusal = asker.phrase(MESSAGES.only_your_own, said=frame.someone_else)
            return Binding([unsupported(tool.name, {}, [], refusal)], used=frame.used)
        defaults = [name for name in tool.slots if name in params and name not in frame.values]
        notes = [asker.phrase(MESSAGES.default, name=label(tool.slots[name]), value=params[name]) for name in defaults]
        if frame.work:
            calls, further = with_work(tool, frame.work, calls, asker)
            notes += further
        return Binding(calls, notes, used=frame.used)
