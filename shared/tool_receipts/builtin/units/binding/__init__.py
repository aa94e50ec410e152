"""How a question binds to the units tool. The grammar loads only for a question that seems to name units."""

from pathlib import Path
from typing import TYPE_CHECKING

from tool_receipts.asker import Asker
from tool_receipts.builtin.units.binding.gate import may_name_units
from tool_receipts.reading.question import Reading
from tool_receipts.tools.binder import Binding, Notice

if TYPE_CHECKING:
    from tool_receipts.builtin.units.binding.frames import Frame

WORD_LISTS: tuple[Path, ...] = ()
CUES = None


def _read(reading: Reading) -> "Frame | None":
    from tool_receipts.builtin.units.binding.frames import read

    return read(reading)


def notice(reading: Reading) -> Notice | None:
    found = reading.once(_read) if may_name_units(reading) else None
    return found and Notice(found.clauses, "an amount and two units", strong=True, bound=True, sure=True)


def frame(reading: Reading, asker: Asker) -> "Frame | None":
    return reading.once(_read)


def follow(earlier: "Frame | None", reading: Reading, asker: Asker) -> "Frame | None":
    from tool_receipts.builtin.units.binding.frames import read_on

    return earlier and (reading.once(_read) or read_on(earlier, reading))


def bind(found: "Frame | None", asker: Asker) -> Binding:
    from tool_receipts.builtin.units.binding.calls import binding_of

    return binding_of(found, asker)
