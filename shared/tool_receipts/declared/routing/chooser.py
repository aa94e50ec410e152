"""Gives a question, or parts of it, to the declared tools whose examples it is like."""

import math
import re
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from tool_receipts.declared.binding.leftovers import leftovers, speaks_of_self, synonyms
from tool_receipts.declared.binding.placing import codes_among, placed
from tool_receipts.declared.binding.slots import A_CODE, Slot, TextSlot
from tool_receipts.declared.routing.choice import (
    STRONG,
    Choice,
    is_a_story,
    reads_better,
    telling_clauses,
    with_its_items,
)
from tool_receipts.declared.routing.doubts import names_the_subject, penalty
from tool_receipts.declared.routing.features import GAP, Vector, damped, dot, rare, stem, stems, unit, weighted
from tool_receipts.declared.routing.model import Model
from tool_receipts.declared.routing.parts import parts_of, requests_among
from tool_receipts.normalize.patterns import lazy_pattern
from tool_receipts.normalize.text import fold
from tool_receipts.reading.question import Extent, Reading, covered
from tool_receipts.tools.binder import Notice

if TYPE_CHECKING:
    from tool_receipts.declared.project import Project

# A tool's own examples score about 2, and the stock's questions about 0.
ENOUGH = 0.5
CLOSE_CALL = 0.2
_WORTH_SCORING = 0.15
_SHORTLIST, _OF_THE_BEST = 4, 0.6
_FOR_A_PART = 0.4
"""What one part of a question needs beyond ENOUGH, since each part is another chance to be wrong."""
_KEPT_WORDS, _KEPT_LIKENESS = 0.7, 0.5
_QUESTION_WORD = lazy_pattern(r"(?<![a-z])(?:what|which|how)|什么|啥|哪|怎")
_HAS_A_DIGIT = re.compile(r"\d")
_ENOUGH_BESIDE_A_CODE, _ENOUGH_WHEN_PARTICULAR = 0.15, 0.25
_LONGEST_REPLY = 12
"""In tokens, apart from the value."""


def _asks_nothing_particular(reading: Reading) -> bool:
    """True of 帮我查下INC-3300. "How much is it?" may ask what the tool lacks, and 那…呢 repeats another question."""
    return not (reading.leans or reading.has("how_much", "what_day") or _QUESTION_WORD.search(reading.folded))


class ExampleChooser:
    def __init__(self, project: "Project") -> None:
        self._project = project

    @cached_property
    def model(self) -> Model:
        return Model(self._project)

    def unaliased(self, text: str) -> str:
        return self._project.aliases.applied(text)

    @cached_property
    def _kept_for_documents(self) -> list[tuple[set[str], Vector]]:
        texts = [fold(self.unaliased(text)) for text in self._project.configuration.to_documents]
        return [(set(stems(text)), unit(weighted(text))) for text in texts]

    def is_for_documents(self, reading: Reading) -> bool:
        """It must have most of an example's words, for 记账汇率是多少 is not 记账汇率怎么定."""
        if not self._kept_for_documents:
            return False
        words = set(stems(reading.folded))
        near = [vector for kept, vector in self._kept_for_documents if len(kept & words) >= _KEPT_WORDS * len(kept)]
        if not near:
            return False
        asked = unit(weighted(reading.folded))
        likeness = max(dot(asked, vector) for vector in near)
        own = (
            dot(it.vector, vector)
            for it in reading.once(self._choices)
            for vector in self.model[it.tool].examples.values()
        )
        return likeness >= max(_KEPT_LIKENESS, *own, 0)

    def choose(self, reading: Reading) -> list[tuple[str, Reading, Notice]]:
        return [(choice.tool, reading, self._notice(choice, reading)) for choice in reading.once(self._choices)]

    def is_reply(self, tool: str, reading: Reading) -> bool:
        if tool not in self._project.tools or reading.has("source", "explain"):
            return False
        declared = self._project.tools[tool]
        if mentions := [mention for found in placed(declared, reading).values() for mention in found]:
            rest = reading.without(mention[:2] for mention in mentions)
            return len(rest.tokens) <= _LONGEST_REPLY and sum(rest.unexplained.values()) <= 2
        takes_text = any(isinstance(slot, TextSlot) for slot in declared.slots.values())
        return takes_text and (reading.leans or not reading.asking) and len(reading.tokens) <= _LONGEST_REPLY

    def changes_only_a_code(self, reading: Reading, previous: Reading) -> bool:
        return any(
            choice.is_bare
            and choice.tool in self._with_a_code_in(previous)
            and any(reading.folded[it.start : it.end] not in previous.folded for it in chain(*choice.mentions.values()))
            for choice in reading.once(self._choices)
        )

    def choice_of(self, tool: str, reading: Reading) -> Choice | None:
        return next((choice for choice in reading.once(self._choices) if choice.tool == tool), None)

    def nearest(self, tool: str, reading: Reading) -> str:
        """The tool's example that is most like a question."""
        asked, examples = weighted(reading.folded), self.model[tool].examples
        return max(examples, key=lambda example: dot(asked, examples[example]))

    def scores(self, reading: Reading, part: Extent) -> list[Choice]:
        """For the few tools that have its words, best first."""
        asked, index = weighted(reading.folded[part.start : part.end]), self.model.index
        rough: dict[str, float] = {}
        for feature in asked.keys() & index.keys():
            for tool, weight in index[feature].items():
                rough[tool] = rough.get(tool, 0) + weight * asked[feature]
        least = max(_WORTH_SCORING * math.hypot(*asked.values()), max(rough.values(), default=0) * _OF_THE_BEST)
        shortlist = sorted(((score, tool) for tool, score in rough.items() if score >= least), reverse=True)
        names = {tool for _, tool in shortlist[:_SHORTLIST]}
        owners = self._with_a_code_in(reading, part)
        found = sorted((self._scored(tool, reading, part, asked) for tool in names | owners), reverse=True)
        # "Who is working on INC-3300?" is not for the rota, however it is worded.
        found = [it for it in found if not owners or it.tool in owners or it.score >= STRONG]
        # "Any update on SO123456?" is worded as a ticket's examples are, but the code is an order's.
        if any(it.score >= ENOUGH and it.has_its_code for it in found):
            return [it for it in found if it.mentions or not self._project.tools[it.tool].slots]
        return found

    def _with_a_code_in(self, reading: Reading, part: Extent | None = None) -> set[str]:
        return {
            tool
            for at, tools in reading.once(self._owners).items()
            if not part or part.start <= at < part.end
            for tool in tools
        }

    def _owners(self, reading: Reading) -> dict[int, list[str]]:
        """The tools of the code at each offset. SO-1234 fits a part number too, but an order's pattern has the SO."""
        if not _HAS_A_DIGIT.search(reading.folded):
            return {}
        spelt: dict[int, list[str]] = {}
        fitted: dict[int, list[str]] = {}
        for slot, tools in self._by_code:
            for mention in slot.mentions(reading):
                is_spelt = fold(slot.param.pattern or "").lstrip("^").startswith(fold(mention.found[:2]))
                (spelt if is_spelt else fitted).setdefault(mention.start, []).extend(tools)
        return fitted | spelt

    @cached_property
    def _by_code(self) -> list[tuple[Slot, list[str]]]:
        """A slot for each pattern that says which tool is wanted, with the few tools that have it."""
        found: dict[str | None, tuple[Slot, list[str]]] = {}
        for name, tool in self._project.tools.items():
            for slot in tool.slots.values():
                if slot.evidence >= A_CODE:
                    found.setdefault(slot.param.pattern, (slot, []))[1].append(name)
        return [(slot, tools) for slot, tools in found.values() if len(tools) <= _SHORTLIST]

    def _scored(self, name: str, reading: Reading, part: Extent, asked: Vector) -> Choice:
        model = self.model[name]
        tool = model.tool
        mentions = placed(tool, reading) if tool.slots else {}
        inside = [(it, param) for param, found in mentions.items() for it in found if part.start <= it.start < part.end]
        if inside:
            masked = list(reading.folded[: part.end])
            for mention, _ in inside:
                masked[mention.start : mention.end] = GAP * (mention.end - mention.start)
            asked = weighted("".join(masked[part.start :]))
        vector = damped(asked)
        likeness = dot(vector, model.weights)
        evidence = max((tool.slots[param].evidence for _, param in inside), default=0)
        score, is_bare = likeness + evidence, False
        # "AB-1234还剩多少" is little like an example, but it has the tool's own code and nothing that is foreign to it.
        if score < ENOUGH:
            if evidence >= A_CODE:
                is_near = likeness >= _ENOUGH_BESIDE_A_CODE or bool(synonyms(reading, model.vocabulary))
                is_bare = (
                    not is_near and _asks_nothing_particular(reading) and self._with_a_code_in(reading, part) == {name}
                )
            else:
                # The asker's own case says nearly as much. So does a choice, but other tools have places too.
                choices = covered(it for it, param in inside if tool.slots[param].evidence)
                has_a_choice = bool(choices and choices - covered(reading.places))
                is_particular = has_a_choice or (tool.is_personal and speaks_of_self(reading))
                is_near = is_particular and likeness >= _ENOUGH_WHEN_PARTICULAR
            bound = covered(it for it, _ in inside)
            codes = codes_among(tool, mentions)
            # With its code, the story before the question need not be understood.
            asked_in = (
                requests_among(reading, parts_of(reading))
                if codes and is_near and part == (0, len(reading.text))
                else [part]
            )
            if (is_near or is_bare) and not leftovers(reading, asked_in, bound, model.vocabulary, codes):
                score = ENOUGH + max(0, likeness) / 10
        if score >= ENOUGH:
            score -= penalty(model, reading, part, mentions)
        return Choice(score, name, [part], mentions, vector, evidence >= A_CODE, is_bare)

    def _best(self, reading: Reading, part: Extent, margin: float = 0) -> Choice | None:
        scores = self.scores(reading, part)
        enough = ENOUGH + margin
        if not scores or scores[0].score < enough:
            return None
        best, *others = scores
        if others and others[0].score >= enough and self._is_close(best, others[0]):
            # An example word for word settles it, which is how a reply to the question back does.
            exact = [
                it
                for it in scores[:2]
                if any(it.vector.keys() == v.keys() for v in self.model[it.tool].examples.values())
            ]
            return exact[0] if len(exact) == 1 else best._replace(rival=others[0].tool)
        return best

    def _is_close(self, best: Choice, rival: Choice) -> bool:
        """A rare word that only one tool's examples have settles it. With such words for both, the scores do."""
        own, other = (rare(it.vector.keys() & stems(self.model[it.tool].vocabulary.text)) for it in (best, rival))
        if own > other:
            return False
        is_as_fit = own <= other and len(best.mentions) <= len(rival.mentions)
        return is_as_fit or rival.score >= best.score * (1 - CLOSE_CALL)

    def _choices(self, reading: Reading) -> list[Choice]:
        if not self._project.tools:
            return []
        whole = self._best(reading, Extent(0, len(reading.text)))
        parts = parts_of(reading)
        if len(parts) == 1:
            return [whole] if whole else []
        chosen: dict[str, Choice] = {}
        for part in requests_among(reading, parts):
            # In "status of SO-1234 and INC-3300" each code says whose part it is.
            is_told_by_its_code = set() < self._with_a_code_in(reading, part) < self._with_a_code_in(reading)
            choice = self._best(reading, part, 0 if is_told_by_its_code else _FOR_A_PART)
            if choice and (choice.has_its_code or names_the_subject(self.model[choice.tool], reading, part)):
                earlier = chosen.get(choice.tool)
                chosen[choice.tool] = earlier._replace(region=[*earlier.region, part]) if earlier else choice
        is_one_of_several = whole and whole.tool in chosen and len(chosen) > 1
        if whole and not is_one_of_several and all(whole.score > it.score for it in chosen.values()):
            whole = whole._replace(region=telling_clauses(self.model[whole.tool], whole, reading))
            return [] if is_a_story(self.model[whole.tool], whole, reading) else [whole]
        taken = [part for choice in chosen.values() for part in choice.region]
        return [
            with_its_items(self.model[choice.tool], choice, [part for part in parts if part not in taken], reading)
            for choice in chosen.values()
        ]

    def _notice(self, choice: Choice, reading: Reading) -> Notice:
        weights, spelling = self.model[choice.tool].weights, {stem(token): token for token in reading.tokens}
        # English is shown by its words, and Chinese by its pairs of characters.
        telling = [key for key in choice.vector if weights.get(key, 0) > 0 and (key in spelling) == key.isascii()]
        telling.sort(key=lambda key: -weights[key] * choice.vector[key])
        words = ", ".join(spelling.get(key) or key.replace(" ", "") for key in telling[:3])
        why = f"like the examples of {choice.tool} (score {choice.score:.2f}, by: {words})"
        why += f", and nearly as like those of {choice.rival}" if choice.rival else ""
        stands_alone = choice.score >= STRONG
        is_strong = stands_alone or reads_better(self.model[choice.tool], choice, reading)
        return Notice(choice.region, why, is_strong, bound=bool(choice.mentions), sure=True, stands_alone=stands_alone)
