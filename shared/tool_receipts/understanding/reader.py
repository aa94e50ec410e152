"""An App's binders, and the lexicon that their word lists make."""

from functools import cache

from tool_receipts.reading.corrections import corrected
from tool_receipts.reading.lexicon import WORDS, Lexicon, WordList
from tool_receipts.reading.pasted_text import tidied
from tool_receipts.reading.question import Reading
from tool_receipts.tools.binder import Chooser, Claim, Notice
from tool_receipts.tools.tool import Toolbox


@cache
def _lexicon(word_lists: tuple[WordList, ...]) -> Lexicon:
    return Lexicon((*sorted(WORDS.glob("*.txt")), *word_lists))


class Reader:
    def __init__(self, tools: Toolbox, chooser: Chooser | None = None) -> None:
        self.tools, self.chooser = tools, chooser
        self.binders = {name: tool.binder for name, tool in tools.items()}
        self._noticing = {name: binder for name, binder in self.binders.items() if binder.CUES is None or binder.CUES}
        paths = (path for binder in self.binders.values() for path in binder.WORD_LISTS)
        self.lexicon = _lexicon(tuple(dict.fromkeys(paths)))

    def read(self, question: str) -> Reading:
        text = tidied(question, self.lexicon.opens_a_phrase)
        reading = Reading(self.chooser.unaliased(text) if self.chooser else text, self.lexicon)
        return corrected(reading)

    def is_for_documents(self, reading: Reading) -> bool:
        """Whether the deployment keeps every tool from it."""
        return self.chooser is not None and reading.once(self.chooser.is_for_documents)

    def claims(self, reading: Reading) -> list[Claim]:
        """Each tool that the question has words for."""
        if self.is_for_documents(reading):
            return []
        tags = reading.hits.keys()
        found = [
            Claim(tool, reading, notice)
            for tool, binder in self._noticing.items()
            if (binder.CUES is None or not tags.isdisjoint(binder.CUES)) and (notice := binder.notice(reading))
        ]
        # The user's own come first, so they win a tie.
        return [*map(Claim._make, self.chooser.choose(reading)), *found] if self.chooser else found

    def notice_again(self, claim: Claim, reading: Reading) -> Notice | None:
        """The same tool's notice of more or less of the question. A chooser's choice stands."""
        binder = self._noticing.get(claim.tool)
        if binder is None:
            return claim.notice
        return binder.notice(reading) if binder.CUES is None or reading.has(*binder.CUES) else None
