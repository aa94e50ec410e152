"""Tells a figure that is only named ("hotel 800") from one that something happens to ("returned 800")."""

import re
from collections.abc import Sequence

from tool_receipts.reading.sums.problem import tagged
from tool_receipts.reading.sums.terms import UNLISTED, Term

IN, OUT = "in", "out"
SUBJECTS = frozenset({"i", "we", "you", "he", "she", "they", "我", "我们", "你", "他", "她", "他们"})

_HAVING = ("have", "had", "hold", "有")
_IRREGULAR = frozenset({
    "ate", "bet", "blew", "broke", "brought", "built", "burnt", "caught", "drank", "drew", "drove", "flew", "forgot",
    "found", "got", "hid", "ran", "rode", "sent", "stole", "stolen", "threw", "went", "withdrew", "won", "wrote", "put",
    "given", "taken", "broken", "eaten", "thrown", "back", "away", "get", "gets", "gives", "give", "take", "sold",
})  # fmt: skip
# A Chinese verb shows by what follows it: that it is done, or which way it went. A few move money with neither.
_A_CHINESE_VERB = re.compile(r".?(?:了|[来去出入进回走掉给到]了?$|[取赢输赔捐还收存转抵补罚丢领]$)|已经.")
_GOING = re.compile(r"(?:[走掉出去卖吃喝用]了?|sold|ate|drank|eaten|away)$")


def is_unknown(word: Term) -> bool:
    return not word.tags or word.tags.get("plain") == UNLISTED


def event_in(words: Sequence[Term]) -> str:
    """The verb among words that are in the order in which they were typed, as far as their form shows one."""
    for before, word in zip([None, *words], words, strict=False):
        is_a_verb = word.text.endswith("ed") or (before and before.text in SUBJECTS)
        if word.text in _IRREGULAR or (
            (is_unknown(word) or word.has("up", "down")) and is_a_verb and word.text.isascii()
        ):
            return word.text
    found = _A_CHINESE_VERB.search("".join(word.text for word in words))
    return found[0] if found else ""


def flow_of(words: Sequence[Term]) -> str:
    """`IN`, `OUT`, the verb of any other event, or nothing for a figure that is only named."""
    if debts := [word for word in words if word.has("loan") or word.tags.get("outcome") == "owing"]:
        debtor = next((word.text for word in words if word.text in SUBJECTS), "")
        return f"{debtor} {debts[0].text}"
    if tagged(words, "receive", "income"):
        return IN
    if held := [word for word in tagged(words, "have") if word.text not in _HAVING]:
        return held[0].text
    if moves := tagged(words, "up", "down"):
        return moves[0].text
    return OUT if tagged(words, "spent", "cost", "bill", "paid") else event_in(words)


def is_a_loss(flow: str) -> bool:
    """Whether it takes from what one has."""
    return flow in ("", OUT) or bool(_GOING.search(flow))
