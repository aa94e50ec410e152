"""A fixed stock of other questions, in topics, that each tool is learnt against. scripts/train_stock.py compiles it.

A topic that is the tool's own is no counter-example, and lends the tool its questions and words instead.
"""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from tool_receipts.declared.routing.features import Vector, dot, mean, unit

STOCK = Path(__file__).with_name("data") / "stock.json.gz"
_HARDEST = 350
"""How many of the nearest counter-examples are learnt from."""
_NEAR, _RELATED, _SURELY_RELATED = 0.2, 0.25, 0.4
"""The cosine between a topic and a tool's examples."""
_SPARED, _LENDING, _LENDING_ALL = 0.65, 0.8, 0.9
"""As shares of the nearest topic's cosine."""
_OF_THE_NEAREST_TOOL = 0.9
_LIKE_AN_EXAMPLE = 0.8
_USUAL_COHESION, _LEAST_COHESION = 0.25, 0.14


class Topic(NamedTuple):
    may_lend: bool
    """False for chat, documents and the built-in tools, which stay counter-examples for every tool."""
    centre: Vector
    vectors: list[Vector]
    """Each of a question, or the average of several."""
    words: list[Vector]
    """Each of one word that marks the topic out."""


class Search:
    """Scores many vectors against one, touching only those that share a feature with it."""

    def __init__(self, vectors: Sequence[Vector]) -> None:
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, vector in enumerate(vectors):
            for feature, weight in vector.items():
                self._postings[feature].append((at, weight))

    def likeness(self, vector: Vector) -> Counter[int]:
        scores: dict[int, float] = defaultdict(float)
        for feature, weight in vector.items():
            for at, other in self._postings.get(feature, ()):
                scores[at] += weight * other
        return Counter(scores)


class Stock:
    """A lesson is one tool's examples in one language."""

    def __init__(self) -> None:
        self.topics = [Topic(**topic) for topic in orjson.loads(gzip.decompress(STOCK.read_bytes()))]
        self._vectors = [(at, vector) for at, it in enumerate(self.topics) for vector in it.vectors]
        self._by_topic = Search([topic.centre for topic in self.topics])
        self._by_vector = Search([vector for _, vector in self._vectors])

    def kin(self, lessons: Sequence[list[Vector]]) -> list[dict[int, float]]:
        """For each lesson, the topics that may be its own, with how much each lends it, from 0 to 1."""
        cosines = [self._by_topic.likeness(unit(mean(examples))) for examples in lessons]
        nearest_tool: Counter[int] = Counter()
        for likeness in cosines:
            nearest_tool |= likeness
        return [_kin(likeness, nearest_tool) for likeness in cosines]

    def counter_examples(self, examples: list[Vector], kin: Mapping[int, float]) -> Iterator[Vector]:
        too_alike = _LIKE_AN_EXAMPLE * _cohesion(examples)
        spared = sum(len(self.topics[at].vectors) for at in kin)
        for at, likeness in self._by_vector.likeness(mean(examples)).most_common(_HARDEST + spared):
            number, vector = self._vectors[at]
            # One that is so like the examples may be the tool's, though its topic as a whole is not.
            if number not in kin and not (self.topics[number].may_lend and likeness > too_alike):
                yield vector


def _kin(cosines: Mapping[int, float], nearest_tool: Mapping[int, float]) -> dict[int, float]:
    """A topic that is nearer to another tool is that tool's, and lends this one nothing."""
    nearest = max(cosines.values(), default=0)
    return {
        at: _ramp(cosine, _RELATED, _SURELY_RELATED)
        * _ramp(cosine / nearest, _LENDING, _LENDING_ALL)
        * (cosine >= _OF_THE_NEAREST_TOOL * nearest_tool[at])
        for at, cosine in cosines.items()
        if cosine > max(_NEAR, _SPARED * nearest)
    }


def _ramp(value: float, low: float, high: float) -> float:
    return min(1, max(0, (value - low) / (high - low)))


def _cohesion(examples: list[Vector]) -> float:
    """How alike two of them are."""
    centre, count = mean(examples), len(examples)
    pairs = count * count * dot(centre, centre) - count
    return max((pairs + 2 * _USUAL_COHESION) / (count * (count - 1) + 2), _LEAST_COHESION)
