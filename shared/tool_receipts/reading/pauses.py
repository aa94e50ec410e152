"""Where punctuation and layout part a text into clauses."""

from tool_receipts.normalize.letters import WIDE_LETTER
from tool_receipts.normalize.patterns import lazy_pattern

_MAY_PAUSE = lazy_pattern(r"[;!?。…,:.~-]")
# Not the comma of 1,200, the colon of 9:30 or the dot of "St. Louis". A space between Chinese words is a pause.
_PAUSE = lazy_pattern(
    r"(?=[;!?。…,:. ~])"  # Rules out most positions at once.
    rf"(?:[;!?。…]+|[,:](?!\d)|(?<!\d),|(?<={WIDE_LETTER}):|(?<=[a-z\d]{{3}})\.+ |\.{{2,}}| -+ |~+(?![ \d])"
    rf"|(?<={WIDE_LETTER}) +(?={WIDE_LETTER})"
    r"|(?<= (?:me|it|up|us|on|do|go|so|in|to|is|be))\. "
    r"|(?<=[a-z'][a-z]|.\d)\. (?=(?:what|whats|how|is|are|will|do|does|can|convert|i|im|my|it|we|the|so)\b)"
    r"| (?=and (?:what|whats|how|who|when|where|which|why|is|are|does|do|will|did|can|tell)\b))"
)
_MAY_BREAK = lazy_pattern(r"[\n(（—\u2600-\u27bf\U0001f300-\U0001faff]")
# A new line that starts afresh, an aside in brackets, a long dash, or a picture between words.
_BREAK = lazy_pattern(
    r"\n\s*(?=[^\sa-z])|[(（](?=[^)）]{8})|—+(?![\d—])"
    r"|(?<=\w) ?[\u2600-\u27bf\U0001f300-\U0001faff]+ ?(?=\w)"
)
_BEFORE_A_YEAR = lazy_pattern(
    r"\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z.]* \d\d?(?:st|nd|rd|th)?,(?= (?:19|20)\d\d\b)"
)


def written_pauses(folded: str, typed: str) -> list[int]:
    """Where each clause but the first starts. A plain set of marks is searched for far faster than a pause is."""
    folded = folded.rstrip(" ?!.。")
    if folded.isalnum():
        return []
    pauses = []
    if _MAY_PAUSE.search(folded) or (" and " if folded.isascii() else " ") in folded:
        pauses = [pause.end() for pause in _PAUSE.finditer(folded)]
    if _MAY_BREAK.search(typed) and (breaks := [found.end() for found in _BREAK.finditer(typed, 0, len(folded))]):
        pauses = sorted({*pauses, *breaks})
    if ", 20" in folded or ", 19" in folded:
        years = {comma.end() for comma in _BEFORE_A_YEAR.finditer(folded)}
        pauses = [pause for pause in pauses if pause not in years]
    return pauses
