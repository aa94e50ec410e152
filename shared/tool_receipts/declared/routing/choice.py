"""A tool that a question is given to, and the region of the question that it takes."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tool_receipts.declared.binding.leftovers import leftovers, speaks_of_self
from tool_receipts.declared.binding.placing import Placed, codes_among
from tool_receipts.declared.binding.topics import names_a_topic
from tool_receipts.declared.routing.features import Vector, dot, weighted
from tool_receipts.declared.routing.model import ToolModel
from tool_receipts.reading.question import Extent, Reading, covered

STRONG = 1.2
"""A score that needs no other sign."""


class Choice(NamedTuple):
    score: float
    tool: str
    region: list[Extent]
    mentions: Placed
    vector: Vector
    has_its_code: bool
    is_bare: bool
    """It rests on the code alone."""
    rival: str | None = None
    """The tool that it is too close to call against."""


def telling_clauses(model: ToolModel, choice: Choice, reading: Reading) -> list[Extent]:
    """The clauses that the choice rests on. The router judges the others."""
    clauses = [Extent(*reading.clause_span(clause)) for clause in range(len(reading.pauses) + 1)]
    telling = [clauses[at] for at in sorted(reading.asking)] if choice.has_its_code and reading.pauses else []
    # With its code, a question in the tool's words is whole, whatever words of the tool's the story has.
    if not (telling and _is_own(model, choice, telling, reading)):
        shares = {clause: dot(weighted(reading.folded[slice(*clause)]), model.weights) for clause in clauses}
        telling = [clause for clause in clauses if shares[clause] >= max(shares.values()) / 3] or clauses
    codes = codes_among(model.tool, choice.mentions)
    return [clause for clause in clauses if clause in telling or names_a_topic(reading, clause, codes)]


def is_a_story(model: ToolModel, choice: Choice, reading: Reading) -> bool:
    """Its words are all outside the clauses that ask, and those ask for something else."""
    if not reading.asking or not reading.asking.isdisjoint(reading.clauses(choice.region)):
        return False
    # A terse request, "hotel limit in Beijing", tells of nobody and has no word but the tool's.
    is_terse = not speaks_of_self(reading) and _is_own(model, choice, choice.region, reading)
    if is_terse and choice.mentions and choice.score >= STRONG:
        return False
    return not any(_is_own(model, choice, [Extent(*reading.clause_span(at))], reading) for at in reading.asking)


def with_its_items(model: ToolModel, choice: Choice, spare: Sequence[Extent], reading: Reading) -> Choice:
    """A part with nothing foreign to the tool belongs to the request beside it: "AB-1234 and CD-5678 in stock?"."""
    other_questions = reading.worded_as_questions - reading.clauses([*choice.region, *chain(*choice.mentions.values())])
    codes = codes_among(model.tool, choice.mentions)
    own = [it for it in spare if reading.clause(it) not in other_questions]
    own = [it for it in own if _is_own(model, choice, [it], reading) or names_a_topic(reading, it, codes)]
    region = list(choice.region)
    for part in (*own, *reversed(own)):
        if part not in region and any(part.start == it.end or part.end == it.start for it in region):
            region.append(part)
    return choice._replace(region=sorted(region))


def reads_better(model: ToolModel, choice: Choice, reading: Reading) -> bool:
    """Than a built-in tool could: TR-101现在几度 has the weather's words, and a code that it cannot read."""
    codes = "".join(map(reading.said, codes_among(model.tool, choice.mentions)))
    if any(map(str.isdigit, codes)):
        return True
    return bool(choice.mentions) and _is_own(model, choice, choice.region, reading)


def _is_own(model: ToolModel, choice: Choice, parts: Sequence[Extent], reading: Reading) -> bool:
    return not leftovers(reading, parts, covered(chain(*choice.mentions.values())), model.vocabulary)
