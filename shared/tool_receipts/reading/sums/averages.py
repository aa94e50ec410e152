"""Problems of an average: a mean, a median or a weighted mean."""

from tool_receipts.reading.sums.nodes import Results, step, total
from tool_receipts.reading.sums.problem import Problem, need, tagged, worth
from tool_receipts.reading.sums.terms import Term


def average(problem: Problem) -> Results:
    is_weighed = problem.has("weight") and sum(term.number or 0 for term in problem.parts) == 100
    need(problem.has("average", "median") or (is_weighed and len(problem.numbers) == len(problem.parts)))
    problem.reads_only("average", "median", "respectively")
    # An average that is told or aimed at is not the one to work out.
    told = [word for word in problem.words("average") if problem.neighbour(word, 1) is problem.figures[-1]]
    need(not told and not problem.asks("need", "goal"))
    # The 五个 of 五个评委打分 only says how many figures follow.
    values = [term for term in problem.figures if not _counts_the_rest(term, problem)]
    need(len(values) > 1)
    kinds = [(term.has("part"), term.has("money"), term.tags.get("count")) for term in values]
    if (
        problem.has("weighted", "at")
        or is_weighed
        or (len(values) > 3 and kinds[0] != kinds[1] and kinds[:2] == kinds[2:4])
    ):
        return _weighted(problem, values)
    need(len({kind[0] for kind in kinds}) == 1 and len({kind[2] for kind in kinds} - {None}) <= 1)
    # Speeds and averages are themselves for each of something, and would have to be weighed.
    paces = [word for word in problem.words("per") if word not in problem.asked]
    need(
        sum(word.tags["per"] == "hour" or word.has("leading") for word in paces) < 2
        and not (paces and problem.has("then"))
    )
    need(len(values) > 2 or kinds[0][2] == kinds[1][2] or not problem.has("per"))
    need(all(term.has("count") for term in values) or not values[0].has("count"))
    need(values[0].has("count") or not values[-1].has("count") or not tagged(problem.side(values[-1], -1), "ask"))
    ops = ["median" if word.has("median") else "mean" for word in problem.words("average", "median")]
    results = {op: step(op, *map(worth, values)) for op in ops}
    return results | {"total": total(*map(worth, values))} if problem.asks("total") else results


def _counts_the_rest(term: Term, problem: Problem) -> bool:
    others = [other for other in problem.figures if other is not term]
    is_unlike = all(other.tags.get("count") != term.tags.get("count") for other in others)
    return term.has("count") and is_unlike and (term.number == len(others) or term.number == len(others) / 2 > 1)


def _weighted(problem: Problem, values: list[Term]) -> Results:
    need(len(values) % 2 == 0 and len(values) > 2)
    firsts, seconds = values[::2], values[1::2]
    weight = [_weightiness(problem, terms) for terms in (firsts, seconds)]
    need(weight[0] != weight[1])
    weights, scores = (firsts, seconds) if weight[0] > weight[1] else (seconds, firsts)
    need(all(term.has("part") == weights[0].has("part") for term in weights))
    sizes = [worth(term)._replace(unit=None) if term.has("money") else worth(term) for term in weights]
    products = [step("multiply", worth(score), size) for score, size in zip(scores, sizes, strict=True)]
    if scores[0].has("part"):
        return {"weighted_mean": step("percent_of", total(*products), total(*sizes))}
    return {"weighted_mean": step("divide", total(*products), total(*sizes))}


def _weightiness(problem: Problem, terms: list[Term]) -> int:
    """How much figures look like the weights, and not like what is weighed."""
    before = problem.neighbour(terms[0], -1)
    if before.has("weight") or (terms[0].has("part") and problem.neighbour(terms[0], 1).has("weight")):
        return 3
    if before.has("at", "interest", "per") or terms[0].tags.get("count") == "point":
        return -1
    if all(term.has("part") for term in terms):
        return 2 if sum(term.number or 0 for term in terms) == 100 else -1
    return int(terms[0].has("count"))
