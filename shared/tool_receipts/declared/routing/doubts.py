"""Signs that a question is of another kind than a tool's examples, whatever words it shares with them."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from tool_receipts.declared.binding.leftovers import (
    actions,
    asking_for_rules,
    idle_offsets,
    is_personal,
    synonyms,
)
from tool_receipts.declared.routing.features import GAP, features
from tool_receipts.declared.routing.model import ToolModel
from tool_receipts.reading.lexicon import Lexicon
from tool_receipts.reading.question import Extent, Reading, Span, covered

_COSTS = {"source": 1.0, "explain": 0.5, "rule": 0.7, "figure": 0.15, "action": 0.6, "year": 0.4, "org": 0}
_NO_VALUE, _ANOTHERS_CODE = 0.8, 0.3
_TELLING = 0.2
_USUAL = 0.25
"""A sign that this share of a tool's examples have is the tool's own way of being asked."""
_CODE = re.compile(r"[a-z][-_]?\d{3}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def _signs(reading: Reading) -> dict[str, Sequence[Span]]:
    found: dict[str, Sequence[Span]] = {
        "source": reading.all("source", "policy"),
        "explain": reading.all("explain", "wording"),
        "rule": asking_for_rules(reading),
        "figure": reading.all("figure"),
        "action": actions(reading),
        "year": [Extent(*year.span()) for year in _YEAR.finditer(reading.folded)],
        "org": reading.all("org"),
    }
    return {kind: spans for kind, spans in found.items() if spans}


@lru_cache(maxsize=256)
def _habits(model: ToolModel, lexicon: Lexicon) -> tuple[set[str], bool]:
    """The signs that are usual in a tool's examples, and whether all of those are about the asker."""
    examples = [Reading(example, lexicon) for example in model.examples]
    counts = Counter(kind for example in examples for kind in _signs(example))
    usual = {kind for kind, count in counts.items() if count > 1 and count >= _USUAL * len(examples)}
    return usual, all(map(is_personal, examples))


def penalty(model: ToolModel, reading: Reading, part: Extent, filled: Collection[str]) -> float:
    """What to take from the score of a part of the question. A word that an example has too is no sign."""
    tool = model.tool
    # Where every example is about the asker, a question that is not is about the rule.
    if tool.is_personal and not is_personal(reading) and _habits(model, reading.lexicon)[1]:
        return math.inf
    # Beside a value, a year may be that value or a part of it.
    signs = _foreign_signs(model, reading, part) - ({"year"} if filled else set())
    lacks_a_value = any(slot.is_lacking(reading) for name, slot in tool.slots.items() if name not in filled)
    # "The company's sales" does not forget a region. It asks the documents.
    if lacks_a_value and "org" in signs:
        return math.inf
    return (
        sum(_COSTS[kind] for kind in signs)
        + _NO_VALUE * (lacks_a_value and not any(tool.slots[name].evidence for name in filled))
        + _ANOTHERS_CODE * (not filled and bool(_CODE.search(reading.folded)) and not _takes_codes(model))
    )


def names_the_subject(model: ToolModel, reading: Reading, part: Extent) -> bool:
    """Whether it is like the examples in more than the words that any question has."""
    idle = reading.once(idle_offsets)
    rest = "".join(GAP if at in idle else reading.folded[at] for at in range(part.start, part.end))
    return any(model.weights.get(feature, 0) >= _TELLING for feature in features(rest))


def _foreign_signs(model: ToolModel, reading: Reading, part: Extent) -> set[str]:
    if not (signs := reading.once(_signs)):
        return set()
    free = covered([part]) - covered(synonyms(reading, model.vocabulary))
    found = {
        kind
        for kind, spans in signs.items()
        if any(it.start in free and not model.vocabulary.has(reading, it) for it in spans)
    }
    return found and found - _habits(model, reading.lexicon)[0]


def _takes_codes(model: ToolModel) -> bool:
    return any(slot.is_open for slot in model.tool.slots.values()) or bool(_CODE.search(model.vocabulary.text))
