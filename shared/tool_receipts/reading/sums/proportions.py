"""Problems of a part and its whole: a share, a margin, a split in a ratio."""

from decimal import Decimal
from itertools import pairwise, takewhile

from tool_receipts.reading.sums.nodes import Results, figure, step, total
from tool_receipts.reading.sums.periods import IN_A_YEAR
from tool_receipts.reading.sums.problem import Problem, UnsureError, is_glue, need, tagged, worth
from tool_receipts.reading.sums.terms import Term
from tool_receipts.reading.sums.wanted import asks_for_nothing_else, new_words

_OF_A_SHARE = (
    "what_percent", "what_multiple", "what_tenths", "net", "operator", "off", "trailing", "figure", "yielding", "left",
    "charge",
)  # fmt: skip


def margin(problem: Problem) -> Results:
    """On the price it is a margin, and on the cost a markup."""
    need(not (problem.has("from") and problem.has("to") and problem.asks("up", "down")))
    problem.reads_only("margin", "what_percent", "up", "charge")
    need(not tagged(problem.numbers, "count"))
    need(all(word.text == "charge" for word in problem.words("charge")))
    roles = {term: _nearest(problem, term, "cost", "price", "margin") for term in problem.numbers}
    costs, prices, profits = ([term for term in roles if roles[term].has(tag)] for tag in ("cost", "price", "margin"))
    kind = problem.values("margin")[-1]
    asks_for_nothing_else(problem)
    if problem.parts:
        if problem.converts and not costs:
            # A margin on a conversion may be on the rate, in either direction.
            need(problem.has("up") and not prices)
            kind = "markup"
        need(len(problem.figures) == 2 and kind != "profit")
        if prices and problem.asks("cost"):
            price, rate = worth(prices[0]), worth(problem.parts[0])
            lowered = step("subtract", price, step("multiply", price, rate))
            return {"cost": lowered if kind == "margin" else step("before_rise", price, rate)}
        need(costs or (kind == "markup" and not prices))
        cost, rate = worth(problem.numbers[0]), worth(problem.parts[0])
        raised = step("add", cost, step("multiply", cost, rate))
        return {"price": step("before_cut", cost, rate) if kind == "margin" else raised}
    first, second = problem.two_values()
    if len(profits) == 1 and roles[profits[0]].tags["margin"] == "profit" and kind == "margin" and not costs:
        return {"margin": step("percent_of", worth(profits[0]), worth(first if profits[0] is second else second))}
    is_profit_told = any(roles[term] not in problem.asked for term in profits)
    need((len(costs) == 1 or len(prices) == 1) and not is_profit_told and problem.asks("margin", "what_percent"))
    cost, price = map(worth, (first, second) if costs == [first] or prices == [second] else (second, first))
    profit = step("subtract", price, cost)
    shares = {"margin": step("percent_of", profit, price), "markup": step("percent_of", profit, cost)}
    return {kind: shares.get(kind, profit)} | shares | {"profit": profit}


def _nearest(problem: Problem, term: Term, *tags: str) -> Term:
    return next(iter(tagged(problem.around(term), *tags)), term)


def share(problem: Problem) -> Results:
    problem.reads_only(*_OF_A_SHARE)
    need(all(word.has("yielding") or not word.has("what_percent") for word in problem.words("change")))
    first, second = problem.two_values()
    if problem.has("what_multiple") and problem.neighbour(second, -1).has("to"):
        return {"multiple": step("divide", worth(second), worth(first))}  # "How many times does 35 go into 1260?"
    # Neither "three to six months" nor a time beside something else is a part and its whole.
    periods = {term.tags.get("count") for term in (first, second)}
    need(not problem.has("charge") or tagged(problem.side(second, -1), "on", "out_of"))
    need(not tagged(problem.side(second, -1)[:1], "to") and (len(periods) == 1 or periods.isdisjoint(IN_A_YEAR)))
    if problem.has("what_tenths"):
        need(not problem.has("off"))
        price, full = map(worth, sorted((first, second), key=lambda term: term.number or 0))
        return {"tenths": step("multiply", step("divide", price, full), figure(10))}
    if problem.has("what_multiple"):
        need(
            problem.has("is", "than") and first.clause == second.clause and "is_less" not in problem.values("relation")
        )
        return {"multiple": step("divide", worth(first), worth(second))}
    marks = [bool(tagged(problem.around(term), "whole", "pool")) for term in (first, second)]
    lead = problem.side(second, -1)
    # In 到手7800，房租占了2600 it is the second that is taken up.
    is_taken_up = tagged(lead, "share") and first.clause != second.clause and not _is_of(problem, second)
    if tagged(lead, "among") or is_taken_up or (marks == [True, False] and not tagged(lead, "out_of")):
        whole = first
    elif tagged(lead[:3], "out_of", "of", "operator", "on") or (marks[1] and not marks[0]) or _is_of(problem, second):
        whole = second
    elif tagged(problem.side(first, -1)[:2], "out_of", "of"):
        whole = first
    else:
        # With no word for it, the part is the smaller: 发了250封，回了40封，回复率多少.
        is_a_rate = any(not word.has("ask", "percent") for word in problem.words("what_percent"))
        is_a_rate |= problem.asks("share")
        need(is_a_rate and len(set(problem.values("era"))) < 2)
        whole = max((first, second), key=lambda term: term.number or 0)
        if not _holds_the_other(problem, whole, first if whole is second else second):
            raise UnsureError("which_share")
    part = first if whole is second else second
    # Only a question in one breath, or a target, has a part that is larger than its whole.
    need(
        first.clause == second.clause
        or (part.number or 0) <= (whole.number or 0)
        or problem.has("goal", "budget", "whole")
    )
    is_the_rest = problem.asks("left") and not tagged(problem.around(part), "left")
    if any(
        not (is_the_rest and word.text in ("没", "未"))
        for word in new_words(problem, "left", "whole", "revising", "have")
    ):
        raise UnsureError("which_share")
    if is_the_rest:
        need((part.number or 0) <= (whole.number or 0))
        return {"share": step("percent_of", step("subtract", worth(whole), worth(part)), worth(whole))}
    return {"share": step("percent_of", worth(part), worth(whole))}


def _holds_the_other(problem: Problem, whole: Term, part: Term) -> bool:
    """Two figures that each have a name of their own may be two parts: 男生30人，女生20人."""
    words = [word for word in problem.around(whole) if word not in problem.asked]
    is_its_like = whole.clause != part.clause and tagged(problem.side(part, -1), "have")
    if tagged(words, "whole", "among", "pool") or (tagged(words, "have") and not is_its_like):
        return True
    nouns = {term.tags["count"] for term in tagged((whole, part), "count")}
    is_named = any(not word.tags or word.tags.get("plain") or word.has("outcome", "up", "down") for word in words)
    return not is_named and (len(nouns) < 2 or "个" in nouns)


def _is_of(problem: Problem, term: Term) -> bool:
    """45是180的百分之几."""
    return problem.neighbour(term, 1).text == "的"


def whole_from_part(problem: Problem) -> Results:
    """As in "30 is 15% of what" and 花了3200，占工资的40%，工资是多少."""
    need(len(problem.numbers) == len(problem.parts) == 1)
    problem.reads_only("charge")
    amount, part = problem.numbers[0], problem.parts[0]
    link, *whole = problem.side(part, 1 if problem.neighbour(part, 1).text == "of" else -1) or [part]
    named = takewhile(lambda term: not term.has("is", "share", "out_of", "ask"), whole[:3])
    names = {term.text for term in named if not is_glue(term)}
    need(amount.clause == part.clause or names.isdisjoint(term.text for term in problem.around(amount)))
    names -= {term.text for term in problem.around(amount)}
    is_the_total = tagged(whole[:2], "whole") and problem.asks("whole") and not tagged(problem.around(amount), "whole")
    is_asked_apart = is_the_total or any(term.text in names for term in problem.asked if term.clause != part.clause)
    need(link.has("of") and (is_asked_apart or (problem.has("is") and tagged(whole[:2], "unknown", "ask"))))
    return {"result": step("divide", worth(amount), worth(part))}


def split_in_ratio(problem: Problem) -> Results:
    terms = _ratio(problem)
    problem.reads_only("ratio", "split", "respectively", "proportion", "extreme", "margin")
    rest = [term for term in problem.figures if term not in terms and term.number != len(terms)]
    need(len(terms) > 1 and len(rest) == 1 and rest[0].has("number"))
    # The amount must be what is shared out, and not one of the shares: 甲得600.
    words = [word for word in problem.around(rest[0]) if word not in problem.asked]
    is_shared = tagged(words, "split", "total") or (rest[0].start < terms[0].start and problem.has("split", "command"))
    need(is_shared or (rest[0].clause == terms[0].clause and tagged(words, "command", "share")))
    need(not tagged(words, "extreme", "equals", "receive") and not problem.asks("total"))
    parts = [worth(term) for term in terms]
    shares = [step("divide", step("multiply", worth(rest[0]), part), total(*parts)) for part in parts]
    if sizes := problem.values("extreme"):
        values = [part.number or Decimal() for part in parts]
        return {"portion": shares[values.index(max(values) if sizes[-1] == "most" else min(values))]}
    return {f"portion_{at}": share for at, share in enumerate(shares, start=1)}


def _ratio(problem: Problem) -> list[Term]:
    terms: list[Term] = []
    for first, second in pairwise(problem.numbers):
        between = problem.between(first, second)
        is_worded = problem.has("ratio") and tagged(between, "to")  # "The ratio 4 to 5."
        if len(between) == 1 and (is_worded or between[0].has("proportion", "ratio")):
            terms += [second] if first in terms else [first, second]
    return terms
