"""Problems of a steady rate: so many cost so much, and how many fit in a whole."""

from tool_receipts.reading.sums.figures import counted_noun
from tool_receipts.reading.sums.nodes import Results, step
from tool_receipts.reading.sums.periods import IN_A_YEAR
from tool_receipts.reading.sums.problem import Problem, UnsureError, is_glue, need, tagged, worth
from tool_receipts.reading.sums.roles import Roles
from tool_receipts.reading.sums.terms import Term
from tool_receipts.reading.sums.wanted import new_words

_TIMES = frozenset({"hour", "minute", *IN_A_YEAR})
_WORK_DONE = frozenset({"km", "mile", "page", "word", "unit", "公里", "米", "页", "字", "件", "个"})
_HOW_MANY = ("how many", "几", "多少", "几多")
_DIVISIBLE = _TIMES | {
    "kg", "kilo", "lb", "litre", "liter", "gallon", "km", "mile", "sqm", "ton", "tonne", *"斤克吨磅升米平度",
    "公斤", "千克", "毫升", "公里", "平米", "平方米",
}  # fmt: skip
_WORKERS = frozenset({"person", "worker", "men", "machine", "pump", "台"})


def in_proportion(problem: Problem) -> Results:
    """8 pallets weigh 3,680 kg, so what do 13 weigh?"""
    need(len(problem.numbers) == 3 and not problem.parts and not problem.has("per", "at", "then", "and"))
    problem.reads_only()
    need(not new_words(problem, "spent", "cost", "price", "ordered", "need", "bill"))
    *pair, wanted = problem.numbers
    alike = [term for term in pair if _measure(term) == _measure(wanted) != ""]
    if not _measure(wanted) and problem.neighbour(wanted, 1).text == problem.neighbour(pair[0], 1).text != "":
        alike = tagged(pair[:1], "count")  # "7 pens cost 15.75, so what would 12 cost?"
    need(len(alike) == 1 and not problem.asks("total"))
    known, its = pair if alike[0] is pair[0] else pair[::-1]
    need(max(known.clause, its.clause) < wanted.clause and not tagged(problem.around(wanted), "have"))
    # More workers take less time, and years of service earn no leave by the year.
    need(_measure(its) not in _TIMES or _measure(known) in _WORK_DONE)
    # The third figure is only another size of the first: 退了1件 does something else with it.
    told = {word.text for word in problem.around(known)}
    words = [word for word in problem.around(wanted) if word not in problem.asked and word.text not in told]
    need(all(is_glue(word) or word.has("ordered", "revising", "rate_lead", "of") for word in words))
    need(_measure(known) not in _TIMES or _measure(its) not in _WORKERS)
    problem.notes.append("in_proportion")
    amount = worth(wanted)._replace(unit=None)
    return {"result": step("divide", step("multiply", worth(its), amount), worth(known)._replace(unit=None))}


def how_many_fit(problem: Problem) -> Results:
    """1,440 cookies at 18 a box make how many boxes? 100块能买几个12块的本子."""
    need(len(problem.numbers) == 2 and not problem.parts)
    problem.reads_only("split", "repay")
    ask = next((word for word in problem.words("ask") if word.text in _HOW_MANY), None)
    if ask is None:
        raise UnsureError
    nouns = {noun for word in problem.side(ask, 1)[:2] if (noun := counted_noun(word))}
    is_bought = problem.has("affording") or any(word.text in ("buy", "买") for word in problem.asked)
    roles = Roles(problem)
    sizes = [term for term in problem.numbers if roles.of(term, "per")]
    if is_bought and not sizes:
        sizes = [term for term in tagged(problem.numbers, "money") if _prices_what_is_counted(problem, ask, term)]
    need((nouns or is_bought) and len(sizes) == 1)
    size, whole = problem.numbers if sizes[0] is problem.numbers[0] else problem.numbers[::-1]
    per = "".join(word.tags["per"] for word in roles.of(size, "per")[:1])
    need(not (per and nouns) or any(per.startswith(noun) for noun in nouns))
    need(_measure(whole) not in nouns and (_measure(size) in ("", _measure(whole)) or _measure(whole) in ("", "个")))
    unit = worth(whole).unit or worth(size).unit
    exact = step("divide", *(worth(term)._replace(unit=worth(term).unit or unit) for term in (whole, size)))
    is_even = not problem.converts and size.number and not (whole.number or 0) % size.number
    if is_even or not _DIVISIBLE.isdisjoint({per, *nouns}):
        return {"result": exact}
    if is_bought:
        return {"whole_ones": step("whole_part", exact)}
    is_needed = problem.asks("need") or any(word.text == "要" for word in problem.asked)
    return {"needed": step("rounded_up", exact)} if is_needed else {"result": exact}


def _prices_what_is_counted(problem: Problem, ask: Term, price: Term) -> bool:
    """As in "how many 45 dollar tickets" and 几个12块的本子."""
    return problem.figure_beside(ask, 1) is price and len(problem.side(ask, 1)) == (not ask.text.isascii())


def _measure(term: Term) -> str:
    return "money" if term.has("money") else term.tags.get("count", "")
