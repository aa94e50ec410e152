"""Where a sentence ends, and what its end says of it."""

import re
from collections.abc import Iterator

LONGEST_SENTENCE = 480
_SENTENCE_END = re.compile(
    r"[。！？]+[”」』）)*]*"
    r"|(?<![A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)(?<!\bInc)(?<!\bvs)(?<!\b[a-z])[.!?][\"”’)\]*]*(?=\s+[^a-z\s])"
)
_NUMBERING = re.compile(r"\d{1,3}(?:\.\d{1,2})*\. ")
_CLAUSE_END = re.compile(r".*[；;，,]\s*|.*\s", re.DOTALL)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each with its offset. One that is too long to quote is cut at a clause."""
    start, numbered = 0, _NUMBERING.match(text)
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text, numbered.end() if numbered else 0)), len(text)]:
        while start < end:
            stop = end
            if end - start > LONGEST_SENTENCE:
                clause = _CLAUSE_END.match(text, start, start + LONGEST_SENTENCE)
                stop = clause.end() if clause else start + LONGEST_SENTENCE
            piece = text[start:stop]
            if piece.strip():
                yield start + len(piece) - len(piece.lstrip()), piece.strip()
            start = stop


def is_complete(text: str) -> bool:
    return text.endswith(("。", "."))


def is_question(text: str) -> bool:
    return text.rstrip("*").endswith(("?", "？"))


def leads_in(text: str) -> bool:
    """What it has to say comes after it."""
    return is_question(text) or text.rstrip("*").endswith((":", "："))
