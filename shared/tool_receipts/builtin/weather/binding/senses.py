"""What a question asks of the weather, more exactly than the cues that chose the tool can say."""

from collections.abc import Sequence
from pathlib import Path

from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Hit, Reading, Span

_SENSES = Lexicon()
for _tag, _value, _phrases in read_word_list(Path(__file__).with_name("senses.txt")):
    _SENSES.add(_phrases, () if _tag == "idle" else ((_tag, _value),))

Senses = dict[str, list[Hit]]
"""By their tags in senses.txt."""


def senses_in(reading: Reading, cues: Sequence[Hit]) -> Senses:
    """Those in a clause with a cue."""
    found: Senses = {}
    for hit in reading.found_by(_SENSES):
        is_of_a_name = any(overlap(hit, place) for place in reading.places if not place.weak)
        if not is_of_a_name and (not cues or reading.clause(hit) in reading.clauses(cues)):
            found.setdefault(hit.tag, []).append(hit)
    return found


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def narrowed_cues(cues: list[Hit], meanings: Sequence[Hit]) -> list[Hit]:
    """Each meaning takes the place of the cues that it overlaps."""
    narrowed = []
    for cue in cues:
        meant = next((hit for hit in meanings if overlap(hit, cue)), None)
        narrowed.append(
            Hit(min(cue.start, meant.start), max(cue.end, meant.end), cue.tag, meant.value) if meant else cue
        )
    return narrowed


def within_reach(reading: Reading, cues: list[Hit], beyond: Sequence[Hit]) -> list[Hit]:
    """The cues that can still be answered: the rain of "rain or hail", but not the wind of "hurricane winds"."""
    kept = [cue for cue in cues if not any(overlap(cue, hit) for hit in beyond)]
    joints = reading.all("and")
    for hit in beyond:
        kept = [
            cue
            for cue in kept
            if reading.clause(cue) != reading.clause(hit)
            or any(min(cue.end, hit.end) <= joint.start < max(cue.start, hit.start) for joint in joints)
        ]
    return kept
