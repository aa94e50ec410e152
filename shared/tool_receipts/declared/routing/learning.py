"""Fits a linear model for each tool: its examples against the others' and against the stock of other questions."""

import random
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import orjson

from tool_receipts.declared.binding.vocabulary import gathered
from tool_receipts.declared.placeholders import IN_SAY
from tool_receipts.declared.routing.features import GAP, Vector, is_chinese, mean, unit, weighted
from tool_receipts.declared.routing.model import masked, own_text
from tool_receipts.declared.routing.stock import HARDEST, Search, Stock
from tool_receipts.declared.routing.synonyms import groups_in, reworded
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.normalize.places import find_places
from tool_receipts.normalize.text import fold

# What a mistake costs on each kind of sample.
_EXAMPLE, _DESCRIPTION, _REWORDED, _COUNTER = 10.0, 0.5, 0.8, 2.5
_LENT_WRITTEN, _LENT_AVERAGE = 2.0, 0.5
_EPOCHS = 6
_LEAST_WEIGHT, _TELLING_WEIGHT = 0.015, 0.1

_stock = cache(Stock)


class Sample(NamedTuple):
    vector: Vector
    sign: int
    cost: float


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
            vector, sign, cost = samples[at]
            score = sum([weights[feature] * weight for feature, weight in vector.items()])
            slope = sign * (score - 1) - 1 + duals[at] / cost
            if step := max(-duals[at], -slope / (1 + 1 / cost)):
                duals[at] += step
                for feature, weight in vector.items():
                    weights[feature] += step * sign * weight
    return {feature: round(weight, 3) for feature, weight in weights.items() if abs(weight) >= _LEAST_WEIGHT}


def _vector(folded: str) -> Vector:
    return unit(weighted(folded))


def _general(examples: Sequence[str]) -> list[str]:
    """Folded, without their values. Places that vary from one example to the next are values too."""
    texts = list(map(masked, examples))
    places = [[place for place in find_places(text, text) if not place.weak] for text in texts]
    if len({text[it.start : it.end] for text, found in zip(texts, places, strict=True) for it in found}) > 2:
        for at, found in enumerate(places):
            for place in reversed(found):
                texts[at] = texts[at][: place.start] + GAP + texts[at][place.end :]
    return texts


def _from_the_stock(examples: list[Vector]) -> Iterator[Sample]:
    kin = _stock().kin(examples)
    for at, kinship in kin.items():
        topic = _stock().topics[at]
        cost = kinship * (_LENT_WRITTEN if topic.is_written else _LENT_AVERAGE)
        yield from (Sample(vector, 1, cost) for vector in (*topic.vectors, *topic.words))
    yield from (Sample(vector, -1, _COUNTER) for vector in _stock().counter_examples(examples, kin))


def _learn_one(
    tool: DeclaredTool, texts: list[str], search: Search, taught: list[tuple[str, Vector]]
) -> dict[str, Any]:
    definition = tool.definition
    said = [IN_SAY.sub(" ", text) for text in definition.say.values()]
    own = fold(" ".join([own_text(tool), tool.name, *definition.params, *said])).replace("_", " ")
    groups = groups_in(own)
    samples = [Sample(_vector(fold(tool.description)), 1, _DESCRIPTION)]
    samples += [Sample(_vector(text), 1, _REWORDED) for group in groups for text in reworded(texts, group)]
    for chinese in sorted(set(map(is_chinese, texts))):
        examples = [_vector(text) for text in texts if is_chinese(text) == chinese]
        nearest = [taught[at] for at, _ in search.likeness(mean(examples)).most_common(len(examples) + HARDEST // 2)]
        samples += [Sample(vector, 1, _EXAMPLE) for vector in examples]
        samples += [Sample(vector, -1, _COUNTER) for owner, vector in nearest if owner != tool.name]
        samples += _from_the_stock(examples)
    return {"weights": fit(samples), "vocabulary": gathered(own, texts, groups)}


def learn(tools: Mapping[str, DeclaredTool], to_documents: Sequence[str]) -> dict[str, Any]:
    """The model as it is saved."""
    texts = {name: _general(tool.definition.examples) for name, tool in tools.items()}
    texts[""] = list(map(masked, to_documents))
    taught = [(name, _vector(text)) for name, examples in texts.items() for text in examples]
    search = Search([vector for _, vector in taught])
    saved: dict[str, Any] = {"tools": {}, "index": defaultdict(dict)}
    for name, tool in tools.items():
        learnt = _learn_one(tool, texts[name], search, taught)
        saved["tools"][name] = orjson.dumps(learnt).decode()
        for feature, weight in learnt["weights"].items():
            if weight >= _TELLING_WEIGHT:
                saved["index"][feature][name] = weight
    return saved
