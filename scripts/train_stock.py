"""Compiles the stock of other questions that declared tools are learnt against.

    python -m scripts.train_stock QUESTIONS [--without SOURCE]… [--hold-out SUITE.json]…

It reads the topics in scripts/stock, the routing cases, and public questions under CC BY: MASSIVE (FitzGerald et al.,
Amazon), CLINC150 (Larson et al.), BANKING77 (Casanueva et al., PolyAI) and TAT-QA (Zhu et al.). Of the public questions
only averages are kept, each over several of them.
"""

import argparse
import gzip
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tool_receipts.declared.routing.features import (
    RARE,
    RARITIES,
    Vector,
    damped,
    dot,
    features,
    is_chinese,
    mean,
    unit,
    weighted,
)
from tool_receipts.declared.routing.learning import without_places
from tool_receipts.declared.routing.stock import STOCK, Topic
from tool_receipts.normalize.text import fold

WRITTEN = Path(__file__).with_name("stock")
CASES = Path(__file__).parents[1] / "tests" / "builtin" / "understanding" / "cases" / "routing"
# CMRC 2018 and DRCD are share-alike, so they are never learned from.
SOURCES = ("clinc150", "massive-en-US", "massive-zh-CN", "banking77", "tatqa")
AVERAGED = 5
MOST_PER_TOPIC = 200
FEATURES_KEPT = 30
RAREST_LISTED = 0.95


class Group(NamedTuple):
    questions: list[str]
    may_lend: bool
    is_written: bool = False
    words: Sequence[str] = ()


def written() -> Iterator[Group]:
    for file in sorted(WRITTEN.glob("*.txt")):
        for line in file.read_text("utf-8").splitlines():
            if line[0] not in "#[":
                questions, _, words = line.partition(" || ")
                yield Group(questions.split(" | "), file.stem != "others", is_written=True, words=words.split())


def labelled(files: list[Path], held_out: set[str]) -> Iterator[Group]:
    """A topic for each intent. A source with no intents, or one that is a built-in tool's, lends nothing."""
    groups: dict[tuple[str, str, bool, bool], list[str]] = defaultdict(list)
    for file in files:
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            if held_out.isdisjoint((row["q"], row.get("intent"))):
                is_case = file.parent == CASES
                may_lend = row["label"] == "none" and not is_case and file.stem != "tatqa" and row["intent"] != "oos"
                topic = row["intent"] if may_lend else row["label"]
                groups[file.stem, topic, is_chinese(row["q"]), may_lend].append(row["q"])
    for (*_, may_lend), questions in groups.items():
        if len(questions) >= AVERAGED:
            yield Group(questions[: MOST_PER_TOPIC * (1 if may_lend else 3)], may_lend)


def rarities(groups: list[Group]) -> dict[str, float]:
    """Each topic counts once, so a word that fills one large topic is still rare."""
    spread: dict[str, float] = defaultdict(float)
    for group in groups:
        for feature, count in Counter(key for text in group.questions for key in features(fold(text))).items():
            spread[feature] += count / len(group.questions)
    topics = Counter(is_chinese(group.questions[0]) for group in groups)
    found = {key: round(math.log(topics[is_chinese(key)] / (share + 0.3)) / 6, 2) for key, share in spread.items()}
    return {key: rarity for key, rarity in sorted(found.items()) if rarity <= min(RARE, RAREST_LISTED)}


def rounded(vector: Vector, most: int) -> Vector:
    heaviest = sorted(vector, key=lambda feature: (-vector[feature], feature))[:most]
    return {feature: round(vector[feature], 3) for feature in sorted(heaviest)}


def averages(vectors: list[Vector]) -> Iterator[Vector]:
    """Of each few that are most alike."""
    while len(vectors) >= AVERAGED:
        likeness = [-dot(vectors[0], vector) for vector in vectors]
        vectors = [vectors[at] for at in sorted(range(len(vectors)), key=likeness.__getitem__)]
        yield unit(rounded(mean(vectors[:AVERAGED]), FEATURES_KEPT))
        vectors = vectors[AVERAGED:]


def topic_of(group: Group, known: dict[str, float]) -> Topic:
    # A place in a question that is lent would otherwise count as a word of the tool's.
    texts = without_places(list(map(fold, group.questions))) if group.may_lend else map(fold, group.questions)
    vectors = [damped(weighted(text, known)) for text in texts]
    kept = [rounded(vector, 2 * FEATURES_KEPT) for vector in (vectors if group.is_written else averages(vectors))]
    centre = rounded(unit(mean(vectors)), 5 * FEATURES_KEPT) if group.may_lend else {}
    words = [rounded(damped(weighted(fold(word), known)), FEATURES_KEPT) for word in group.words]
    return Topic(group.may_lend, centre, kept, words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--without", action="append", default=[], choices=SOURCES)
    parser.add_argument(
        "--hold-out", action="append", default=[], type=Path, help="leaves out its questions and intents"
    )
    options = parser.parse_args()
    held_out: set[str] = set()
    for suite in (json.loads(file.read_bytes()) for file in options.hold_out):
        held_out.update(suite["tools"], *suite["tools"].values(), (row["q"] for row in suite["questions"]))
    files = [options.questions / f"{source}.jsonl" for source in SOURCES if source not in options.without]
    groups = [*written(), *labelled([*files, *sorted(CASES.glob("*.jsonl"))], held_out)]
    known = rarities(groups)
    by_rarity = defaultdict(list)
    for feature, rarity in known.items():
        by_rarity[round(rarity * 100)].append(feature)
    RARITIES.write_text(json.dumps(by_rarity, ensure_ascii=False, separators=(",", ":"), sort_keys=True), "utf-8")
    topics = [topic_of(group, known)._asdict() for group in groups]
    STOCK.write_bytes(gzip.compress(json.dumps(topics, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0))


if __name__ == "__main__":
    main()
