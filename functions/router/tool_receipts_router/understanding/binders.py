"""The catalogue's binders, and the lexicon that their word lists make."""

from functools import cache
from importlib import import_module
from typing import cast

from tool_receipts.reading.binder import Binder
from tool_receipts.reading.corrections import CORRECTING, corrected
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Reading
from tool_receipts.reading.tidying import tidied
from tool_receipts.tools.catalogue import TOOLS


@cache
def binders() -> dict[str, Binder]:
    return {name: cast(Binder, import_module(f"tool_receipts.tools.{name}.binding")) for name in TOOLS}


@cache
def lexicon() -> Lexicon:
    return Lexicon(dict.fromkeys(path for binder in binders().values() for path in binder.WORD_LISTS))


def read(question: str) -> Reading:
    reading = Reading(tidied(question), lexicon())
    return corrected(reading) if reading.has(*CORRECTING) else reading
