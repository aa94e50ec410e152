"""What is no story of an amount and its steps, though its figures could be strung together as one."""

from itertools import pairwise

from tool_receipts.reading.sums.periods import IN_A_YEAR
from tool_receipts.reading.sums.problem import Problem, need, tagged
from tool_receipts.reading.sums.terms import Term
from tool_receipts.reading.sums.wanted import asks_for_nothing_else

_READ = (
    "operator", "verb", "fold", "up", "down", "off", "charge", "split", "left", "short", "difference", "net", "gross",
    "average", "function", "repay", "enough", "respectively",
)  # fmt: skip
_TIMES = frozenset({"hour", "minute", *IN_A_YEAR})


def refuse_other_kinds(problem: Problem) -> None:
    problem.reads_only(*_READ, "margin")
    is_profit_told = any(word not in problem.asked for word in problem.words("margin"))
    need(set(problem.values("margin")) <= {"profit"} and (is_profit_told or not problem.asks("margin")))
    need(not problem.has("respectively") or (problem.asks("total") and not problem.asks("respectively")))
    powers = [word for word in problem.terms if word.tags.get("operator") in ("power", "remainder")]
    need(not any(problem.neighbour(word, 1).has("number") for word in powers))
    asks_for_nothing_else(problem)
    # In 乙比甲多20元，一共多少 the step leads to a second amount, which the total would have to count too.
    compared = [word for word in problem.words("comparative", "trailing") if _compares(problem, word)]
    multiples = [word for word in problem.words("fold") if word not in problem.asked]
    need(not ((compared or multiples or problem.has("function")) and problem.asks("total")))
    need(all(_is_of_the_amount(problem, word) for word in multiples))
    # A percentage beside instalments may be charged on each of them.
    is_credit = problem.has("repay") and problem.has("loan", "at", "per") and not problem.has("off", "share")
    need(not (is_credit and problem.parts))
    need(not (problem.has("loan", "repay") and problem.has("loan", "over") and "year" in problem.values("count")))
    # A percentage for each year or month compounds, which is a problem of interest.
    is_over_time = not IN_A_YEAR.keys().isdisjoint(problem.values("count"))
    paces = [word for part in problem.parts for word in problem.around(part) if word.tags.get("per") in IN_A_YEAR]
    need(not is_over_time or all(word in problem.asked or _is_beside_a_number(problem, word) for word in paces))


def _compares(problem: Problem, word: Term) -> bool:
    before = problem.side(word, -1)
    figure = problem.figure_beside(word, -1)
    if word.has("comparative"):
        return bool(tagged(before, "than"))
    return bool(figure and not before and any(it.text in ("is", "has") for it in problem.side(figure, -1)[:1]))


def _is_of_the_amount(problem: Problem, fold: Term) -> bool:
    """In 苹果60个，是梨的3倍 it is a multiple of something else."""
    link = problem.neighbour(problem.neighbour(fold, -1), -1)
    owner = problem.neighbour(link, -1) if link.text == "的" else link
    return bool(owner.tags) or any(word.text == owner.text for word in problem.side(problem.figures[0], -1))


def _is_beside_a_number(problem: Problem, word: Term) -> bool:
    beside = (problem.neighbour(word, side) for side in (-1, 1))
    return any(term.has("number") and term.tags.get("count") not in IN_A_YEAR for term in beside)


def refuse_loose_figures(problem: Problem) -> None:
    amounts = [term for term in problem.numbers if not term.has("count")]
    for first, second in pairwise(problem.figures):
        need(first.clause != second.clause or not _are_entangled(problem, first, second))
    # 涨到 and "rose to" give where a step ends, and "three times" how often it is taken.
    need(not any(problem.neighbour(word, 1).has("to") for word in problem.words("up", "down")))
    need(all(problem.figure_beside(word, 1) for word in problem.terms if word.text == "times"))
    need(not (problem.has("function") and problem.has("split")))
    if len(amounts) > 1 and problem.parts:
        # A percentage of one item among several: "15% on the food only", "15% of 200 and 20% of 300".
        wholes = [term for term in amounts[1:] if problem.neighbour(term, -1).text == "of"]
        owners = [problem.neighbour(problem.neighbour(term, -1), -1) for term in wholes]
        need(not problem.has("only") and not tagged(owners, "part", "and"))


def _are_entangled(problem: Problem, first: Term, second: Term) -> bool:
    """The first names the second ("model 15 is 799"), or they are one measure ("1 to 100", 1年6个月)."""
    between = problem.between(first, second)
    if not between:
        return second.text.endswith("dozen") or {first.tags.get("count"), second.tags.get("count")} <= _TIMES
    is_bare = first.tags.keys() == {"number"} and second.has("number") and not second.has("count")
    if is_bare and len(between) == 1 and between[0].has("to") and not problem.has("verb"):
        return True
    return is_bare and between[0].has("is", "spent", "cost", "price") and not tagged(between, "and", "split", "ask")
