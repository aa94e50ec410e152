"""Problems of interest: balances, present values, instalments and yearly rates."""

from tool_receipts.reading.sums.changes import in_order
from tool_receipts.reading.sums.nodes import Node, Results, figure, step, total
from tool_receipts.reading.sums.periods import IN_A_YEAR, Periods
from tool_receipts.reading.sums.problem import Problem, multiples, need, tagged, worth
from tool_receipts.reading.sums.terms import Term
from tool_receipts.reading.sums.wanted import asks_for_nothing_else

SIGNS = ("interest", "compound", "repay", "present", "effective", "yearly_change", "borrowing")
_READ = (*SIGNS, "up", "down", "what_percent", "function")
_WITH_INTEREST = ("back", "本息", "本息和", "连本带利", "连本带息", "本利和")
_METHODS = {"level", "principal", "interest_only"}


def simple_rate(problem: Problem) -> Results:
    """The yearly rate of simple interest that earns an amount, or takes one to another."""
    need(not problem.parts)
    need(problem.asks("what_percent") or any(word.tags.get("interest", "sum") != "sum" for word in problem.asked))
    problem.reads_only("interest", "what_percent", "up")
    periods = Periods(problem)
    need(len(periods.amounts) == 2 and periods.wanted() in (None, "year"))
    need(set(problem.values("interest")) <= {"sum", "rate", "year"})
    principal, other = sorted(periods.amounts, key=problem.is_interest_earned)
    if problem.is_interest_earned(other):
        need(not problem.is_interest_earned(principal) and not periods.of(other))
        gain = step("percent_of", worth(other), worth(principal))
    else:
        need(problem.has("simple") and problem.has("to"))
        gain = step("percent_change", *map(worth, in_order(problem, principal, other)))
    problem.notes += [] if problem.has("simple") else ["simple_interest"]
    return {"nominal_rate": step("divide", gain, periods.length_in("year"))}


def interest(problem: Problem) -> Results:
    is_over_time = not IN_A_YEAR.keys().isdisjoint(problem.values("count"))
    need(problem.has(*SIGNS, "loan", "deposit", "how_long") or (is_over_time and problem.has("at")))
    need(not problem.has("half") and not (problem.has("in_advance") and problem.has("loan", "repay", "goal")))
    # "The card charges 1.9%" and "discount at 6%" only introduce the rate.
    leads = [word for part in problem.parts for word in problem.side(part, -1)[:2] if word.has("rate_verb")]
    problem.reads_only(*_READ, "left", "down_payment", "saved", "split", "late", besides=leads)
    # A loan is spread over its instalments, but not among people.
    need(not problem.has("split") or problem.has("loan", "repay"))
    need(not any(problem.neighbour(word, 1).has("with", "among", "by") for word in problem.words("split")))
    periods, down = Periods(problem), _down_payment(problem)
    rates = [term for term in problem.parts if term is not down]
    amounts = [term for term in periods.amounts if term is not down]
    need(len(rates) == 1 and rates[0].tags["part"] == "percent")
    if not amounts or problem.has("how_long") or _asks_for_a_rate(problem, rates[0]):
        return _of_the_rate(periods, rates[0], amounts)
    need((not problem.has("function") and not tagged(problem.asked, "what_percent")) or problem.has("present"))
    need(not any(map(problem.is_interest_earned, amounts)))
    # 3年总收益9% is no yearly rate.
    need(not tagged(problem.side(rates[0], -1)[:2] + problem.side(rates[0], 1)[:2], "total") or problem.asks("total"))
    if problem.has("ask"):
        asks_for_nothing_else(problem, "loan", "noun")
        need(not any(word.text.startswith("last") for word in tagged(problem.asked, "era")))
    if problem.has("borrowing"):
        return _most_borrowed(periods, amounts, rates[0])
    if _is_repaid_in_instalments(periods):
        need(len(amounts) == 1 and not problem.asks("left") and not problem.has("up"))
        need((down or not problem.asks("down_payment")) and (problem.asks("interest") or not problem.asks("initial")))
        return _loan(periods, _borrowed(problem, amounts[0], down), rates[0])
    need(down is None and not problem.has("first"))
    return _balance(periods, amounts, rates[0])


def _asks_for_a_rate(problem: Problem, rate: Term) -> bool:
    words = [word for word in problem.asked if word.tags.get("interest", "sum") != "sum" and word.has("per")]
    return any(word.clause != rate.clause for word in words)


def _down_payment(problem: Problem) -> Term | None:
    for word in problem.words("down_payment"):
        beside = [problem.neighbour(word, side) for side in ((-1, 1) if word.text.isascii() else (1, -1))]
        if len(problem.figures) > 3:
            return next(iter(tagged(beside, "number", "part")), None)
    return None


def _is_repaid_in_instalments(periods: Periods) -> bool:
    problem = periods.problem
    if problem.has("simple", "present") or not periods.spans:
        return "interest_only" in problem.values("repay")
    is_long = any((term.number or 0) > IN_A_YEAR.get(term.tags["count"], 0) for term in periods.spans)
    is_from_a_bank = "bank" in problem.values("loan") and is_long and not problem.has("compound")
    is_by_the_month = any(term.tags.get("per") == "month" for term in problem.asked) and not _asks_for_interest(problem)
    is_saved = problem.has("deposit", "goal", "saved") or (problem.has("compound") and not problem.has("loan"))
    return problem.has("repay") or is_from_a_bank or (is_by_the_month and not is_saved)


def _borrowed(problem: Problem, price: Term, down: Term | None) -> Node:
    # In 月供5000 and "500 a month" the amount is a payment, and the question is another one.
    lead, tail = problem.neighbour(price, -1), problem.neighbour(price, 1)
    need(not lead.has("per") or lead.tags["per"] not in IN_A_YEAR or lead in problem.asked)
    need(not (tail.has("per") and tail.text.isascii()) or tail.has("repay", "interest"))
    if down is None or (lead.has("loan") and not lead.text.isascii()):
        return worth(price)
    paid = step("multiply", worth(price), worth(down)) if down.has("part") else worth(down)
    return step("subtract", worth(price), paid)


def _most_borrowed(periods: Periods, amounts: list[Term], rate_term: Term) -> Results:
    """The loan that a regular payment repays."""
    stated = periods.of_rate(rate_term)
    paid = [word.tags["per"] for word in periods.problem.around(amounts[0]) if word.tags.get("per") in IN_A_YEAR]
    need(len(amounts) == len(paid) == 1 and periods.spans and not periods.problem.has("simple", "down_payment"))
    need(_METHODS.intersection(periods.problem.values("repay")) <= {"level"})
    periods.problem.notes.append("equal_instalments")
    rate, count = periods.rate_for(paid[0], worth(rate_term), stated), periods.length_in(paid[0])
    return {"loan": step("divide", worth(amounts[0]), step("instalment", figure(1), rate, count))}


def _of_the_rate(periods: Periods, term: Term, amounts: list[Term]) -> Results:
    """What a rate comes to in a year, or how long money takes to grow at it."""
    problem, stated = periods.problem, periods.of_rate(term)
    need(not periods.spans and not problem.has("simple", "down"))
    if problem.has("how_long"):
        growth = multiples(problem) or [step("divide", *map(worth, amounts[::-1]))]
        need(stated == "year" and periods.compounding in (None, "year") and not problem.has("repay", "loan"))
        need(len(amounts) < 2 if multiples(problem) else len(amounts) == 2 and not any(map(periods.of, amounts)))
        problem.notes.append("compounded_yearly")
        return {"years": step("periods_to_grow", growth[0], worth(term))}
    period = periods.compounding or stated
    is_nominal_wanted = tagged(problem.asked, "nominal") and not problem.asks("effective")
    wanted = {word.tags["per"] for word in tagged(problem.asked, "per")} - {stated, period}
    if stated == period == "year" and len(wanted) == 1 and wanted <= IN_A_YEAR.keys():
        need(not problem.has("effective", "compound") and problem.asks("interest", "what_percent"))
        return {"period_rate": periods.rate_for(wanted.pop(), worth(term), stated)}
    need(
        period != "year" and (problem.has("effective") or problem.asks("interest", "what_percent") or "year" in wanted)
    )
    rate = periods.rate_for(period, worth(term), stated)
    effective = {"effective_rate": step("effective_rate", rate, figure(periods.in_a_year[period]))}
    if stated == "year":
        need(not is_nominal_wanted)
        return effective
    nominal = {"nominal_rate": periods.rate_for("year", rate, period)}
    return effective | nominal if problem.has("effective", "compound") else nominal | effective


def _loan(periods: Periods, loan: Node, rate_term: Term) -> Results:
    problem, stated = periods.problem, periods.of_rate(rate_term)
    period, methods = periods.of_payments(), _METHODS.intersection(problem.values("repay"))
    need(periods.compounding in (None, period) and len(methods) <= 1 and not problem.has("effective"))
    rate = periods.rate_for(period, worth(rate_term), stated)
    first_interest = step("multiply", loan, rate)
    if not periods.spans:
        return {"payment": first_interest}
    count = periods.length_in(period)
    if problem.has("first") and _asks_for_interest(problem) and not problem.asks("total"):
        return {"first_interest": first_interest}
    need("interest_only" in methods or not (_asks_for_interest(problem) and periods.wanted()) or problem.asks("repay"))
    if "interest_only" in methods:
        results = {"payment": first_interest, "total_interest": step("multiply", first_interest, count)}
    elif "principal" in methods:
        part = step("divide", loan, count)
        cost = step("divide", step("multiply", first_interest, step("add", count, figure(1))), figure(2))
        results = {"first_payment": step("add", part, first_interest), "payment_fall": step("multiply", part, rate)}
        results |= {"total_interest": cost, "repaid": step("add", loan, cost)}
    else:
        need(not problem.has("first"))
        problem.notes += [] if methods else ["equal_instalments"]
        payment = step("instalment", loan, rate, count)
        repaid = step("multiply", payment, count)
        results = {"monthly_payment" if period == "month" else "payment": payment, "repaid": repaid}
        results["total_interest"] = step("subtract", repaid, loan)
    return _led_by(problem, "total_interest", results)


def _balance(periods: Periods, amounts: list[Term], rate_term: Term) -> Results:
    problem, stated = periods.problem, periods.of_rate(rate_term)
    if problem.has("present") or _asks_for_the_principal(problem):
        need(len(amounts) == 1 and not problem.has("simple", "down") and problem.has("present", "compound", "goal"))
        return _to_reach(periods, worth(amounts[0]), rate_term, stated)
    regular = {term: period for term in amounts if (period := periods.of(term))}
    lumps = [worth(term) for term in amounts if term not in regular]
    need(len(regular) <= 1 and len(lumps) <= 1 and (not regular or problem.has("deposit", "saved", "have")))
    periods.need_all_taken()
    period = periods.compounding or next(iter(regular.values()), stated)
    rate = periods.rate_for(period, worth(rate_term), stated)
    need(problem.has("interest", "loan", "compound", "deposit") or not problem.has("up", "yearly_change"))
    need(not problem.has("down") and not problem.asks("left") and not (problem.has("effective") and period != "year"))
    need(not any(tagged(problem.side(term, -1), "goal") or problem.neighbour(term, -1).has("to") for term in amounts))
    need(not any(_is_the_outcome(problem, term) for term in amounts) and not problem.asks("than", "comparative"))
    need(
        not (
            problem.has("simple")
            and any(word.tags["relation"] != "is_equal" for word in tagged(problem.asked, "relation"))
        )
    )
    # What is wanted "now" is no balance to come, unless the story began in the past.
    is_past = any(int(era) < 0 for era in problem.values("era")) or any(word.text == "前" for word in problem.terms)
    need(is_past or all(word.tags["era"] != "0" for word in tagged(problem.asked, "era")))
    if regular:
        return _savings(periods, lumps, regular, rate, period)
    if problem.has("compound", "effective", "up") and not problem.has("simple"):
        need(periods.wanted() is None)
        return _compounded(periods, lumps[0], rate, period)
    length = periods.length_in(stated)
    earned = step("multiply", step("multiply", lumps[0], worth(rate_term)), length)
    simple = _led_by(problem, "interest", {"balance": step("add", lumps[0], earned), "interest": earned})
    if periods.wanted():
        need(not periods.spans or length.number == 1)
        return {"interest": earned}
    if (problem.has("simple") and not problem.has("compound")) or length.number == 1:
        return simple
    if "term" in problem.values("deposit") or _is_under_a_year(periods) or problem.has("late"):
        problem.notes.append("simple_interest")
        return simple
    # The question does not say which, so it gets both.
    both = {"simple": simple, "compound": _compounded(periods, lumps[0], rate, period)}
    return {f"{kind}_{name}": node for kind, results in both.items() for name, node in results.items()}


def _is_the_outcome(problem: Problem, amount: Term) -> bool:
    """It has the interest in it already: 到期本息11000, "I got back 5,500", 现在是11025."""
    before = [word.text for word in problem.side(amount, -1)[:2]]
    return before == ["是", "现在"] or any(text in _WITH_INTEREST for text in before[:1])


def _asks_for_the_principal(problem: Problem) -> bool:
    tags = ["initial"] if problem.asks("have", "if") else ["initial", "putting"]
    named = [word for word in tagged(problem.asked, *tags) if not _is_of_a_figure(problem, word)]
    return bool(named) and not _asks_for_interest(problem) and not problem.asks("total", "and")


def _is_of_a_figure(problem: Problem, word: Term) -> bool:
    return problem.figure_beside(word, 1) is not None and not tagged(problem.side(word, 1), "goal")


def _to_reach(periods: Periods, goal: Node, rate_term: Term, stated: str) -> Results:
    """What must be put in, now or in each period, to end with an amount."""
    problem = periods.problem
    every = periods.wanted()
    periods.need_all_taken()
    period = periods.compounding or every or stated
    rate = periods.rate_for(period, worth(rate_term), stated)
    if every is None:
        return {"present_value": step("present_value", goal, rate, _times_compounded(periods, period))}
    need(every == period and not problem.has("present"))
    problem.notes.append("paid_at_the_end")
    return {"deposit": step("divide", goal, step("savings", figure(1), rate, periods.length_in(period)))}


def _is_under_a_year(periods: Periods) -> bool:
    return all((term.number or 0) <= IN_A_YEAR.get(term.tags["count"], 0) for term in periods.spans)


def _times_compounded(periods: Periods, period: str) -> Node:
    if periods.compounding is None and period == "year":
        periods.problem.notes.append("compounded_yearly")
    return periods.length_in(period)


def _compounded(periods: Periods, principal: Node, rate: Node, period: str) -> Results:
    balance = step("future_value", principal, rate, _times_compounded(periods, period))
    return _led_by(periods.problem, "interest", {"balance": balance, "interest": step("subtract", balance, principal)})


def _savings(periods: Periods, lumps: list[Node], regular: dict[Term, str], rate: Node, period: str) -> Results:
    problem, ((payment, every),) = periods.problem, regular.items()
    need(every == period and not problem.has("simple", "present", "loan") and "term" not in problem.values("deposit"))
    need(not problem.asks("initial") or _asks_for_interest(problem))
    count = periods.length_in(period)
    saved = step("savings", worth(payment), rate, count)
    if problem.has("in_advance"):
        saved = step("future_value", saved, rate, figure(1))
    else:
        problem.notes.append("paid_at_the_end")
    balance = total(*(step("future_value", lump, rate, count) for lump in lumps), saved)
    paid_in = total(*lumps, step("multiply", worth(payment), count))
    return _led_by(problem, "interest", {"balance": balance, "interest": step("subtract", balance, paid_in)})


def _led_by(problem: Problem, interest_name: str, results: Results) -> Results:
    """With the interest first, if that is what was asked for."""
    return {interest_name: results[interest_name]} | results if _asks_for_interest(problem) else results


def _asks_for_interest(problem: Problem) -> bool:
    opening = [] if problem.has("ask") else problem.terms[:1]  # "Interest on 5,000 at…"
    words = [term for term in (*problem.asked, *opening) if term.tags.get("interest") == "sum"]
    return any(not (problem.has("ask") and problem.names_the_rate(word)) for word in words)
