"""Reads word lists, the data files that hold everything understanding knows about words.

    # A comment.
    [tag optional value]
    phrase, another phrase, dollar(s|), (带|拿)(把|)伞

Phrases are written folded (lower case, Simplified Chinese). Brackets hold alternatives, and do not nest.
"""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

# A Latin word, a run of digits or one other character. Dots, hyphens and apostrophes only separate: "u.s.d.", "10-k".
TOKEN = re.compile(r"[a-z]{1,3}\$|[a-z]+|[0-9]+|[^\s.'\-]")


class Section(NamedTuple):
    tag: str
    value: str
    phrases: list[str]


def expand(pattern: str) -> list[str]:
    if "(" not in pattern:
        return [pattern]
    choices = [piece.split("|") for piece in pattern.replace(")", "(").split("(")]
    return list(map("".join, product(*choices)))


def read_word_list(path: Path) -> Iterator[Section]:
    section = Section("", "", [])
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            yield from [section] if section.tag else []
            header, _, line = line[1:].partition("]")
            tag, _, value = header.partition(" ")
            section = Section(tag, value, [])
        if line and not line.startswith("#"):
            for pattern in line.strip().split(", "):
                section.phrases.extend(expand(pattern))
    yield section


def phrase_key(folded: str) -> str:
    """The same for every way of spacing and hyphenating a phrase."""
    return " ".join(TOKEN.findall(folded))
