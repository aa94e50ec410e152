"""The ways that people type a name."""

import re
import unicodedata
from itertools import product

from scripts.data.places.sources import HAN
from tool_receipts.normalize.places.scan import WORD
from tool_receipts.normalize.text import fold

_SHORT_FORMS = [("saint", "st"), ("sainte", "ste"), ("sankt", "st"), ("mount", "mt"), ("fort", "ft")]
_SAME_WORD = {word: forms for forms in reversed(_SHORT_FORMS) for word in forms}
_PLAIN = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "ə": "a"})
_GERMAN = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LATIN = re.compile(r"[ -~ß-öø-ʯ]+")


def spellings(name: str, *, run_together: bool = False) -> set[str]:
    """Keys, as the scanner will look them up. `run_together` adds "hongkong"."""
    if HAN.fullmatch(name):
        return {fold(name), re.sub("[·-]", "", fold(name))}
    forms = {fold(name), fold(name.lower().translate(_GERMAN))}
    forms = {"".join(c for c in form if not unicodedata.combining(c)) for form in forms}
    forms |= {form.translate(_PLAIN) for form in forms}
    forms |= {re.sub(r"'(?!s\b)", " ", form) for form in forms} | {form.replace("'", "") for form in forms}
    forms |= {form.replace("-", "") for form in forms if form.count("-") == 1}
    keys = set()
    for form in filter(_LATIN.fullmatch, forms):
        words = WORD.findall(form)
        keys |= {" ".join(choice) for choice in product(*(_SAME_WORD.get(word, (word,)) for word in words))}
        if run_together and len(words) == 2:
            keys.add("".join(words))
    if name.isupper() and name.isalpha() and len(name) <= 3:
        keys.add(" ".join(name.lower()))
    return {key for key in keys if len(key) > 1}
