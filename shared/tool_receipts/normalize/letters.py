"""Splits off the Latin words of a question, so that one set look-up can rule out a slower search."""

WIDE_LETTER = r"[^\W\x00-\x7f]"
"""Stands for a Chinese character in folded text. Their own range takes most of a millisecond to compile."""

_ONLY_LETTERS = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))


def letter_words(folded: str) -> list[bytes]:
    """The runs of a to z, several times faster than a regex finds them."""
    return folded.encode("ascii", "replace").translate(_ONLY_LETTERS).split()
