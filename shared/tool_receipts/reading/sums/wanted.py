"""Holds the words that ask against the story, since one that the story never used may name any other quantity."""

from itertools import pairwise

from tool_receipts.reading.sums.problem import HEADS, Problem, is_glue, need, tagged
from tool_receipts.reading.sums.terms import NOTHING, UNLISTED, Term, term_at

_THINGS = frozenset({"noun", "loan", "budget", "entitlement", "covering"})
_PLACING = frozenset({"at", "in", "inside", "to", "on", "from", "over"})
_ONLY_ASKING = (
    "ask", "command", "what_percent", "auxiliary", "of", "to", "and", "share", "out_of", "result", "rate_lead", "pause",
    "equals", "currency", "classifier", "before_year",
)  # fmt: skip
_PARTIES = {
    **dict.fromkeys(("i", "we", "我", "我们"), "oneself"),
    **dict.fromkeys(("he", "she", "they", "他", "她", "他们"), "another"),
}
_NEGATIONS = frozenset("不没未无非")
_STEM = 4


def asks_for_nothing_else(problem: Problem, *known: str) -> None:
    """Refuses a question for something that it has not spoken of: 订单5000元打九折，积分多少."""
    told = {term.text for term in problem.terms if term not in problem.asked}
    told.update(term.tags["count"] for term in tagged(problem.figures, "count"))
    if len(problem.numbers) == 1 and problem.parts:
        told.add("person")  # "28% of 1,150 respondents is how many people?"
    things = [term for term in _naming(problem.asked) if term.tags.keys() <= _THINGS or _is_pay(problem, term)]
    things = [term for term in things if not term.has("result", "per", *known)]
    things = [term for term in things if not _is_priced(problem, term)]
    things += [term for term in problem.asked if term.text == "第"]  # One of a series: 第二年的利息.
    need(problem.converts or all({term.text, term.tags.get("noun"), term.text[:-1]} & told for term in things))


def _is_priced(problem: Problem, thing: Term) -> bool:
    """The last word of "the tax on a $1,249 laptop"."""
    price = problem.figure_beside(thing, -1)
    return bool(price and not problem.side(thing, -1) and tagged(problem.side(price, -1)[:1], "article"))


def _is_pay(problem: Problem, term: Term) -> bool:
    """Of which the story may have said nothing. 时薪45 has."""
    is_told = any(word.text.endswith("薪") and word is not term for word in problem.words("per"))
    return term.has("income") and not term.text.startswith("earn") and not is_told


def _naming(asked: list[Term]) -> list[Term]:
    """The asking words without those that only place the thing: "…do I pay at the till", 房子的总价."""
    texts = [term.text for term in asked]
    if len(texts) > 3 and texts[0] == "what" and texts[-2] in ("i", "we") and not asked[-1].tags:
        return asked[:-1]  # "What do I invoice?" names no other thing.
    heads = [at for at, term in enumerate(asked) if term.has(*HEADS, "interest", "repay")]
    if not heads:
        return asked
    if asked[0].text.isascii():
        placing = [at for at, term in enumerate(asked) if at > heads[0] and term.text in _PLACING]
        return asked[: min(placing, default=None)] + tagged(asked, "noun")
    asks = [at for at, term in enumerate(asked) if term.has("ask")]
    nouns = [at for at in heads if asks and at < asks[0] and len(asked[at].text) > 1]
    return asked[max(nouns, default=0) :]


def new_words(problem: Problem, *known: str) -> list[Term]:
    """What the question says that the story has not, apart from words with a tag that the reading has a use for.

    It is for a reading that only the figures' shapes suggest. In "8 of 50 failed, what's the pass rate?" one word
    turns the sum round, so here not even a word that is idle elsewhere is passed over.
    """
    asking = _asking(problem)
    told = [term for before, term in pairwise([NOTHING, *problem.terms]) if before.text not in _NEGATIONS]
    told = [term for term in told if term not in asking]
    labels = [word for word in asking if not _is_idle(word, known) and not _ends_a_rates_name(problem, word)]
    new = [word for word in labels if not any(_are_alike(word, other) for other in told)]
    return new + _other_parties(problem, asking)


def _is_idle(word: Term, known: tuple[str, ...]) -> bool:
    is_vouched_for = word.tags.get("plain") != UNLISTED and not word.has("outcome")
    return is_vouched_for and (is_glue(word) or word.has(*_ONLY_ASKING, *known))


def _ends_a_rates_name(problem: Problem, word: Term) -> bool:
    """回了40封 is enough for 回复率."""
    at = problem.terms.index(word)
    before = term_at(problem.terms, at - 1)
    is_begun = not before.tags or before.tags.get("plain") == UNLISTED
    return is_begun and len(word.text) == 1 and term_at(problem.terms, at + 1).text == "率"


def _other_parties(problem: Problem, asking: list[Term]) -> list[Term]:
    """The "I" of "she pays 60% of 1,500, what do I pay?"."""
    told = {_PARTIES.get(word.text) for part in problem.parts for word in problem.side(part, -1) if word not in asking}
    told.discard(None)
    return [word for word in asking if told and _PARTIES.get(word.text.partition(" ")[0]) not in {None, *told}]


def _asking(problem: Problem) -> list[Term]:
    """Without the words that describe a figure beside them: "what percent of my 5,000 salary is 1,200 rent"."""
    leads = problem.words("ask") or problem.words("what_percent")
    words = [word for word in problem.terms if any(word is lead or word in problem.around(lead) for lead in leads)]
    askers = [word for verb in tagged(words, "relaying") for word in problem.side(verb, -1) if not word.tags]
    words = [word for word in words if word not in askers and not _describes_a_figure(problem, word)]
    # "What percent of 50 passed when 8 failed?"
    conditions = [word for word in problem.words("if") if any(lead.clause == word.clause for lead in leads)]
    return words + [word for condition in conditions for word in problem.side(condition, -1) if word not in words]


def _describes_a_figure(problem: Problem, word: Term) -> bool:
    before, after = problem.side(word, -1), problem.side(word, 1)
    if word.text.isascii():
        is_ahead = problem.figure_beside(word, 1) and not tagged(after, "if", "ask", "with", "of", "before_year")
        return bool(is_ahead or (problem.figure_beside(word, -1) and not tagged(before, "ask")))
    return bool(problem.figure_beside(word, -1) and tagged(after, "of", "is", "out_of"))


def _are_alike(word: Term, other: Term) -> bool:
    """The same word, another form of it ("failed", "failure"), or one for the same outcome (到了, 出勤)."""
    if word.has("noun") and (word.tags["noun"] or word.text) in (other.tags.get("count"), other.tags.get("noun")):
        return True
    if word.has("outcome") and word.tags["outcome"] == other.tags.get("outcome"):
        return True
    return any(word.text[:_STEM] == it[:_STEM] for it in other.text.split())
