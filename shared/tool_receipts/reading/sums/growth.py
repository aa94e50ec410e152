"""Problems of a value that changes over the years: at what rate it did, and where a rate takes it."""

from tool_receipts.calculations.algebra import PERCENT
from tool_receipts.reading.sums.changes import in_order
from tool_receipts.reading.sums.nodes import Results, figure, step
from tool_receipts.reading.sums.periods import IN_A_YEAR, Periods
from tool_receipts.reading.sums.problem import Problem, multiples, need, worth

_READ = ("yearly_change", "up", "down", "what_percent", "figure")


def yearly_change(problem: Problem) -> Results:
    """The compound annual rate between two values."""
    yearly = [word for word in problem.terms if word.tags.get("per") == "year"]
    is_yearly = any(word in problem.asked or word.has("interest", "compound") for word in yearly)
    is_yearly = is_yearly and problem.has("what_percent", "average", "compound", "interest")
    is_spelt_out = is_yearly and problem.has("what_percent", "change", "up", "down", "interest")
    need(len(problem.parts) <= 1 and (problem.has("yearly_change") or is_spelt_out))
    problem.reads_only(*_READ, "interest", "compound", "function", "average", "respectively", "net", "doubtful")
    periods, years = Periods(problem), [int(year) for year in problem.values("year")]
    need(periods.compounding in (None, "year") and not problem.has("simple") and not problem.asks("currency"))
    values = periods.amounts
    need(not any(problem.is_interest_earned(term) for term in values))
    if problem.parts:
        (rise,) = problem.parts  # "40% in total over five years."
        need(not values and problem.has("total") and not periods.of(rise))
        earlier = figure(100, PERCENT)
        later = step("subtract" if problem.has("down") else "add", earlier, worth(rise))
    elif growth := multiples(problem):
        need(not values)
        earlier, later = figure(1), growth[0]
    else:
        need(len(values) == 2)
        earlier, later = map(worth, in_order(problem, *values))
    need(periods.spans or len(set(years)) == 2)
    length = periods.length_in("year") if periods.spans else figure(max(years) - min(years))
    return {"yearly_change": step("compound_rate", earlier, later, length)}


def steady_change(problem: Problem) -> Results:
    """Rent of 1,400 a month that goes up 4% a year, in five years."""
    need(not IN_A_YEAR.keys().isdisjoint(problem.values("count")))
    need(len(problem.parts) == 1 and problem.parts[0].tags["part"] == "percent" and not problem.has("loan", "how_long"))
    problem.reads_only(*_READ, "left", "net")
    periods, (rate,) = Periods(problem), problem.parts
    stated = "year" if problem.has("yearly_change") else periods.of(rate) or periods.in_the_clause_of(rate)
    need(stated and len(periods.amounts) == 1 and not (problem.has("up") and problem.has("down")))
    need(
        not problem.asks("initial", "putting", "what_percent", "total", "up", "down", "net") and not problem.has("goal")
    )
    (start,) = periods.amounts
    is_of_the_past = any(int(era) < 0 for era in (word.tags.get("era", 0) for word in problem.asked))
    need(not is_of_the_past and not problem.neighbour(start, -1).has("to"))
    # The amount may be a month's, but then so must the answer be.
    its_own = periods.of(start)
    need(periods.wanted() in (None, its_own) and not (its_own and problem.has("deposit", "saved")))
    periods.need_all_taken()
    signed = figure(-(rate.number or 0), PERCENT) if problem.has("down") else worth(rate)
    return {"future_value": step("future_value", worth(start), signed, periods.length_in(stated or "year"))}
