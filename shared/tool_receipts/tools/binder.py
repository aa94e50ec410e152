"""How a question binds to a tool, so that the router understands a tool that it has never heard of."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol

from tool_receipts.asker import Asker
from tool_receipts.reading.lexicon import WordList
from tool_receipts.reading.question import Reading, Span
from tool_receipts.schemas.plan import Call


class Notice(NamedTuple):
    """The signs that a question is for a tool. The router weighs them against the rest of the question."""

    cues: Sequence[Span]
    """The words that call for the tool, in order."""
    why: str
    strong: bool
    """The cues are seldom about anything else: 下雨, but not 冷."""
    bound: bool = False
    """The question also has what only a request for a value has, such as two currencies and an amount."""
    needs_document: bool = False
    """The tool is wanted for a figure that a document holds."""
    sure: bool = False
    """The binder has decided for itself, by a grammar that fits the asking clause or by a model of its own.

    No veto or classifier of the router's overrules it. What it leaves unread is still said back.
    """
    supplies_date: bool = False
    """Its cues only work out the day that another tool is asked about. With no such tool, it is dropped."""
    question: str = ""
    """With `needs_document`: the question without the tool's words, as the documents see it in later history."""
    stands_alone: bool = False
    """Its clauses are a whole request, even where another tool borrows their place or their date."""


class Binding(NamedTuple):
    calls: list[Call]
    assumptions: Sequence[str] = ()
    needs_document: bool = False
    used: Sequence[Span] = ()
    """The spans of the latest question that the calls, or the choice of tool, rest on. They may overlap.

    The router accounts for every other word. Of tools that want the same words, the one that leaves least unread wins.
    """
    question: str | None = None
    """With `needs_document`: what the documents are asked."""
    background: Sequence[str] = ()
    """Unknown words among those used, which a calculation takes only to name a thing. The answer says them back."""
    unread: Sequence[str] = ()
    """Words that it has asked back about, though they would be idle in another tool's question: "will"."""


class Binder(Protocol):
    """A frame is the binder's own record of what was said, before any default is applied."""

    WORD_LISTS: tuple[WordList, ...]
    CUES: frozenset[str] | None
    """`notice` is called only for a question with one of these tags. With None, it is called for every question.

    With none at all it is never called, and the tool is a `Chooser`'s to choose.
    """

    def notice(self, reading: Reading) -> Notice | None: ...

    def frame(self, reading: Reading, asker: Asker) -> Any:
        """When a question is for several tools, `reading` is this tool's part, and `reading.whole` all of it.

        Take what the part lacks from the whole. `where.spots_in` does so for places, and `when.shared_day` for a day.
        """

    def follow(self, earlier: Any, reading: Reading, asker: Asker) -> Any | None:
        """The frame of a question that comes after one for this tool, or None if it says nothing to the tool.

        The spans that it used are those of `reading` alone, since the earlier ones lie in another text.
        """

    def bind(self, frame: Any, asker: Asker) -> Binding: ...


def deferred(module: str, function: str) -> Callable[..., Any]:
    """A function whose module loads at its first call, so that a cold start pays only for the tool that is asked."""
    loaded = cache(lambda: getattr(import_module(module), function))
    return lambda *arguments: loaded()(*arguments)


class Claim(NamedTuple):
    """A tool's claim to a question."""

    tool: str
    reading: Reading
    """The tool's part of the question."""
    notice: Notice


class Chooser(Protocol):
    """Chooses among any number of tools at once, where a binder would speak for one."""

    def unaliased(self, text: str) -> str:
        """The question with the deployment's own names written out."""

    def is_for_documents(self, reading: Reading) -> bool:
        """No tool may take it."""

    def choose(self, reading: Reading) -> Sequence[tuple[str, Reading, Notice]]:
        """The tools that are wanted, each with its part of the question and a notice that is sure."""

    def is_reply(self, tool: str, reading: Reading) -> bool:
        """Whether it goes on from a question for that tool, however little it looks like a fragment."""

    def changes_only_a_code(self, reading: Reading, previous: Reading) -> bool:
        """Whether it is a bare code that stands for another in the question before."""
