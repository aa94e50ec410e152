"""Fits a linear model for each tool: its examples against the others' and against the stock of other questions."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson

from tool_receipts.declared.binding.vocabulary import gathered
from tool_receipts.declared.placeholders import IN_SAY
from tool_receipts.declared.routing.features import GAP, Vector, damped, is_chinese, mean, weighted
from tool_receipts.declared.routing.model import masked, own_text
from tool_receipts.declared.routing.stock import Search, Stock
from tool_receipts.declared.routing.synonyms import groups_in, reworded
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.normalize.places import find_places
from tool_receipts.normalize.text import fold

# What a mistake costs on each kind of sample.
_EXAMPLE, _DESCRIPTION, _REWORDED, _RIVAL, _COUNTER = 10.0, 2.0, 0.5, 2.5, 0.65
_LENT, _LENT_WORD, _LENT_BY_A_TOPIC = 2.0, 0.5, 30.0
_NEAREST_RIVALS = 75
_EPOCHS = 4
_LEAST_WEIGHT, _TELLING_WEIGHT = 0.015, 0.1

_stock = cache(Stock)


class Sample(NamedTuple):
    vector: Vector
    sign: int
    cost: float
    margin: float = 1
    """How far from 1 its score should be."""


class Lesson(NamedTuple):
    """One tool's examples in one language."""

    examples: list[Vector]
    kin: dict[int, float]


def fit(samples: list[Sample]) -> Vector:
    """Weights that give a question of the tool's 2 or more, and any other 0 or less.

    This is a support vector machine with squared loss and a fixed bias, fitted by coordinate descent on its dual.
    """
    weights: Vector = defaultdict(float)
    duals = [0.0] * len(samples)
    order, chance = list(range(len(samples))), random.Random(0)
    for _ in range(_EPOCHS):
        chance.shuffle(order)
        for at in order:
            vector, sign, cost, margin = samples[at]
            score = sum([weights[feature] * weight for feature, weight in vector.items()])
            slope = sign * (score - 1) - margin + duals[at] / cost
            if step := max(-duals[at], -slope / (1 + 1 / cost)):
                duals[at] += step
                for feature, weight in vector.items():
                    weights[feature] += step * sign * weight
    return {feature: round(weight, 3) for feature, weight in weights.items() if abs(weight) >= _LEAST_WEIGHT}


def _vector(folded: str) -> Vector:
    return damped(weighted(folded))


def without_places(folded: Sequence[str], if_over: int = 0) -> list[str]:
    """With a gap for each, if the texts name more places than that."""
    texts = list(folded)
    places = [[place for place in find_places(text, text) if not place.weak] for text in texts]
    if len({text[it.start : it.end] for text, found in zip(texts, places, strict=True) for it in found}) > if_over:
        for at, found in enumerate(places):
            for place in reversed(found):
                texts[at] = texts[at][: place.start] + GAP + texts[at][place.end :]
    return texts


def _lessons(texts: Mapping[str, list[str]]) -> dict[str, list[Lesson]]:
    owned = [
        (name, [_vector(text) for text in examples if is_chinese(text) == chinese])
        for name, examples in texts.items()
        for chinese in sorted(set(map(is_chinese, examples)))
    ]
    lessons = defaultdict(list)
    for (name, examples), kin in zip(owned, _stock().kin([examples for _, examples in owned]), strict=True):
        lessons[name].append(Lesson(examples, kin))
    return lessons


def _from_the_stock(lesson: Lesson) -> Iterator[Sample]:
    for at, share in lesson.kin.items():
        if share:
            topic = _stock().topics[at]
            cost = min(_LENT, _LENT_BY_A_TOPIC / len(topic.vectors))
            yield from (Sample(vector, 1, share * cost) for vector in topic.vectors)
            # A word alone is a hint, and not a whole question of the tool's.
            yield from (Sample(vector, 1, share * _LENT_WORD, margin=0) for vector in topic.words)
    yield from (Sample(vector, -1, _COUNTER) for vector in _stock().counter_examples(*lesson))


def _learn_one(
    tool: DeclaredTool, texts: list[str], lessons: list[Lesson], search: Search, taught: list[tuple[str, Vector]]
) -> dict[str, Any]:
    definition = tool.definition
    said = [IN_SAY.sub(" ", text) for text in definition.say.values()]
    own = fold(" ".join([own_text(tool), tool.name, *definition.params, *said])).replace("_", " ")
    groups = groups_in(own)
    samples = [Sample(_vector(fold(tool.description)), 1, _DESCRIPTION)]
    samples += [Sample(_vector(text), 1, _REWORDED) for group in groups for text in reworded(texts, group)]
    for lesson in lessons:
        examples = lesson.examples
        nearest = [taught[at] for at, _ in search.likeness(mean(examples)).most_common(len(examples) + _NEAREST_RIVALS)]
        samples += [Sample(vector, 1, _EXAMPLE) for vector in examples]
        samples += [Sample(vector, -1, _RIVAL) for owner, vector in nearest if owner != tool.name]
        samples += _from_the_stock(lesson)
    return {"weights": fit(samples), "vocabulary": gathered(own, texts, groups)}


def learn(tools: Mapping[str, DeclaredTool], to_documents: Sequence[str]) -> dict[str, Any]:
    """The model as it is saved."""
    # Places that vary from one example to the next are values too.
    texts = {name: without_places([*map(masked, it.definition.examples)], if_over=2) for name, it in tools.items()}
    lessons = _lessons(texts)
    texts[""] = list(map(masked, to_documents))
    taught = [(name, _vector(text)) for name, examples in texts.items() for text in examples]
    search = Search([vector for _, vector in taught])
    saved: dict[str, Any] = {"tools": {}, "index": defaultdict(dict)}
    for name, tool in tools.items():
        learnt = _learn_one(tool, texts[name], lessons[name], search, taught)
        saved["tools"][name] = orjson.dumps(learnt).decode()
        for feature, weight in learnt["weights"].items():
            if weight >= _TELLING_WEIGHT:
                saved["index"][feature][name] = weight
    return saved
