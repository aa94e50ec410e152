"""Problems of a change between two values, and which of the two came first."""

from itertools import takewhile

from tool_receipts.reading.sums.nodes import Results, step
from tool_receipts.reading.sums.problem import Problem, need, tagged, worth
from tool_receipts.reading.sums.terms import Term
from tool_receipts.reading.sums.wanted import new_words

_OF_A_CHANGE = (
    "what_percent", "up", "down", "off", "net", "difference", "respectively", "doubtful", "figure", "than", "yielding",
)  # fmt: skip


def change_of_a_rate(problem: Problem) -> Results:
    """From 12% to 15% is 3 points and 25%. People ask for either in the same words, so both are given."""
    need(len(problem.parts) == 2 and not problem.numbers and problem.has("to"))
    problem.reads_only("what_percent", "up", "down", "points", "difference", "interest", "margin", "charge")
    need(problem.asks("what_percent", "points", "up", "down", "change", "difference"))
    need(all(word.tags["percent"] == "1" for word in tagged(problem.asked, "percent")))
    earlier, later = (worth(term)._replace(unit=None) for term in in_order(problem, *problem.parts))
    need(all(term.tags["part"] == "percent" for term in problem.parts))
    results = {"change": step("percent_change", earlier, later), "points": step("distance", later, earlier)}
    return dict(reversed(results.items())) if problem.has("points") else results


def which_is_more(problem: Problem) -> Results:
    problem.reads_only("which", "alternative")
    need(all(term.tags for term in problem.terms) and not tagged(problem.numbers, "count"))
    return {"first_excess": step("subtract", *map(worth, problem.two_values()))}


def change_by(problem: Problem) -> Results:
    """One figure is the change itself: "it dropped 40 from 320", 这个月58万，比上月多了8万."""
    need(problem.has("up", "down"))
    problem.reads_only("what_percent", "up", "down", "figure")
    values = problem.two_values()
    leads = {term: [word for word in problem.side(term, -1)[:2] if not word.has("by")][:1] for term in values}
    moves = [term for term in values if tagged(leads[term], "up", "down") and not tagged(leads[term], "from")]
    need(len(moves) == 1)
    _asks_for_that_change(problem)
    other = values[values[0] is moves[0]]
    is_down, size = bool(tagged(leads[moves[0]], "down")), worth(moves[0])
    eras = [int(word.tags["era"]) for word in tagged(problem.around(other), "era")]
    if tagged(leads[other], "from") or (eras and max(eras) < 0):
        earlier, later = worth(other), step("subtract" if is_down else "add", worth(other), size)
    else:
        need(tagged(leads[other], "to") or (eras and min(eras) >= 0 and problem.has("than")))
        earlier, later = step("add" if is_down else "subtract", worth(other), size), worth(other)
    return {"change": step("percent_change", earlier, later)}


def change(problem: Problem) -> Results:
    words = [term for term in problem.words("up", "down", "change") if not term.has("trailing")]
    moves = words or problem.asks("up", "down") or (problem.has("from") and problem.has("to"))
    need(problem.has("what_percent") or problem.asks("change", "up", "down"))
    need((moves or problem.has("than", "off")) and not problem.has("out_of") and not problem.asks("per"))
    problem.reads_only(*_OF_A_CHANGE)
    need(problem.has("what_percent") or not problem.converts)
    first, second = problem.two_values()
    need(len({term.tags["count"] for term in tagged((first, second), "count")}) <= 1)
    # In "800, up by 120", the second figure is the change itself.
    need(not any(_is_a_difference(problem, term) for term in (first, second)))
    _asks_for_that_change(problem)
    is_ordered = problem.has("from", "than", "year", "month") or any(
        word not in problem.asked or problem.has("what_percent") for word in problem.words("era")
    )
    need(is_ordered or (problem.has("what_percent") and problem.has("up", "down", "off", "to", "cost", "price")))
    earlier, later = map(worth, in_order(problem, first, second))
    return {"change": step("percent_change", earlier, later), "difference": step("distance", later, earlier)}


def _is_a_difference(problem: Problem, term: Term) -> bool:
    lead, following = problem.neighbour(term, -1), problem.neighbour(term, 1)
    lead = problem.neighbour(lead, -1) if lead.text == "of" else lead
    is_led = (
        lead.has("up", "down", "by", "off", "comparative", "figure")
        and not lead.has("from")
        and lead not in problem.asked
    )
    # Two profits are held against each other in "we made 84, up from 70" and 去年赚200，今年150.
    is_led = is_led and not (lead.has("figure") and problem.has("from", "era"))
    is_led |= any(
        word.text in ("多", "少") for word in problem.side(term, -1)[:3] if word not in problem.asked
    )  # 少卖了30件
    is_followed = following.has("trailing", "off") or following.tags.get("relation") in ("is_more", "is_less")
    return is_led or (is_followed and not following.has("from") and not problem.figure_beside(following, 1))


def _asks_for_that_change(problem: Problem) -> None:
    """And not for the way back, for a share of the old value, or for a later one."""
    told = [term for term in problem.terms if term not in problem.asked]
    for asked, other in (("up", "down"), ("down", "up")):
        need(not (problem.asks(asked) and tagged(told, other)) or problem.asks(other))
    need(not any(word.has("net", "era") and problem.neighbour(word, 1).has("of") for word in problem.asked))
    need(not any(word.has("of") and problem.neighbour(word, 1).has("net", "era") for word in problem.asked))
    new = new_words(problem)
    need(all(word.tags and int(word.tags.get("era", 0)) <= 0 for word in new))
    need(
        not tagged(new, "then", "need", "goal", "outcome", "receive", "cost", "income")
        and not any(map(_names_a_profit, new))
    )
    need(not any(lead.text == "in" for word in new for lead in problem.side(word, -1)[:1]))  # "The change in area."


def _names_a_profit(word: Term) -> bool:
    return word.has("figure") and word.text not in ("赚", "made")


def in_order(problem: Problem, first: Term, second: Term) -> tuple[Term, Term]:
    """The earlier and the later of two values."""
    for tag in ("year", "month", "era"):
        ranks = _ranks(problem, first, second, tag)
        if ranks[0] is not None and ranks[1] is not None and ranks[0] != ranks[1]:
            return (first, second) if ranks[0] < ranks[1] else (second, first)
    if tagged(problem.side(first, -1)[:3], "from") or problem.neighbour(second, -1).has("to"):
        return first, second
    if tagged(problem.side(second, -1), "from", "than"):
        return second, first
    # "Now" or "last year" beside one of them places the other too.
    eras = _ranks(problem, first, second, "era")
    if eras == [None, None] and (comparing := problem.words("than")):
        return (first, second) if _is_the_yardstick(problem, comparing[0], first, second) else (second, first)
    is_turned = (eras[0] is not None and eras[0] >= 0) or (eras[1] is not None and eras[1] < 0)
    return (second, first) if is_turned else (first, second)


def _is_the_yardstick(problem: Problem, than: Term, first: Term, second: Term) -> bool:
    """Whether the first is what the other is held against: 比200多, or by name in A是350，B是280，A比B多百分之几."""
    if than.start < second.start and (figure := problem.figure_beside(than, 1)):
        return figure is first
    named = {term.text for term in takewhile(lambda term: not term.has("ask"), problem.side(than, 1))}
    labels = [{term.text for term in problem.around(figure) if term.start < than.start} for figure in (first, second)]
    is_first, is_second = bool(named & labels[0] - labels[1]), bool(named & labels[1] - labels[0])
    need(is_first != is_second)
    return is_first


def _ranks(problem: Problem, first: Term, second: Term, tag: str) -> list[int | None]:
    told = [term for term in problem.words(tag) if term not in problem.asked or tag != "era"]
    told = told or [term for term in problem.words(tag) if term.clause in (first.clause, second.clause)]
    if len(told) == 2:
        return [int(term.tags[tag]) for term in told]
    ranks: list[int | None] = [None, None]
    for word in told:
        is_nearer_the_second = second.start - word.end <= max(word.start - first.end, 0) or word.clause > first.clause
        ranks[word.start > first.start and is_nearer_the_second] = int(word.tags[tag])
    return ranks
