"""Reads a story as an amount and the steps that it goes through: quantities, charges, discounts and splitting."""

from decimal import Decimal
from itertools import pairwise

from tool_receipts.calculations.quantity import CalculationError
from tool_receipts.reading.sums.accounting import Account
from tool_receipts.reading.sums.directions import Directions
from tool_receipts.reading.sums.misfits import refuse_loose_figures, refuse_other_kinds
from tool_receipts.reading.sums.nodes import Node, Results, figure, step, unit_of, worked_out
from tool_receipts.reading.sums.problem import Problem, UnsureError, multiples, need, tagged, worth
from tool_receipts.reading.sums.quantities import Quantities
from tool_receipts.reading.sums.roles import Roles
from tool_receipts.reading.sums.terms import Term

_PERIODS = ("hour", "night", "day", "week", "month", "quarter", "year")
_UNDOING = {"add": "before_rise", "subtract": "before_cut", "multiply": "divide"}


def story(problem: Problem) -> Results:
    refuse_other_kinds(problem)
    refuse_loose_figures(problem)
    told = _Story(problem)
    results = told.results()
    if told.taken:
        Account(problem, told.base, told.taken, told.directions.unsigned).check()
    return results


class _Story:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.roles = problem, Roles(problem)
        self.quantities = Quantities(self.roles)
        self.directions = Directions(self.quantities)
        self.portions: Results = {}
        """What each charge or discount came to."""
        self.base: Term | None = None
        self.taken: dict[Term, str] = {}
        """Each figure that was added, subtracted or taken as a share, and which."""

    def results(self) -> Results:
        problem, quantities, budget = self.problem, self.quantities, self.directions.budget
        if problem.has("difference"):
            need(len(quantities.amounts) == 2 and not problem.parts and problem.asks("difference"))
            return {"difference": quantities.shared(step("distance", *map(quantities.item, quantities.amounts)))}
        is_a_gap = any(problem.neighbour(word, 1).has("ask") for word in tagged(problem.asked, "comparative"))
        need(budget or not (problem.asks("comparative") and problem.has("than")))
        need(budget or not (is_a_gap and (quantities.each or problem.has("split"))))
        # A rest that is told is where the steps ended, unless the question shares it out.
        is_rest_told = problem.has("left") and problem.has("ask") and not problem.asks("left", "short", "enough")
        need(not is_rest_told or problem.converts or problem.has("split") or quantities.each)
        base = self.base = None if problem.base else self._base()
        placed = (base, budget, *quantities.counts, *quantities.idle)
        steps = [term for term in problem.figures if term not in placed]
        need(base is None or not self.directions.is_a_portion(base))
        start = quantities.item(base) if base else problem.base
        assert start
        if base and self.directions.is_reversed(base, steps):
            return self._reversed(base, start, steps)
        steps = [term for term in steps if not (base and self.directions.is_included(base, term))]
        value = self._forward(start, base, steps)
        if budget is None:
            return self._named(quantities.shared(value), steps)
        held = quantities.item(budget)
        if base:
            self.taken[base] = self.directions.of(base)
        if problem.has("left") and not problem.has("short", "enough"):
            return {"left": quantities.shared(step("subtract", held, value))}
        gap = quantities.shared(step("subtract", value, held))
        if problem.has("enough"):
            need(gap.op == "subtract")
            return {"verdict": step("is_at_least", held, value), "short": gap}
        return {"short" if problem.has("short") else "excess": gap}

    def _base(self) -> Term:
        """The first amount that is not itself a step, as the 85 of "subtract 85 from 997" is."""
        amounts = [term for term in self.quantities.amounts if term is not self.directions.budget]
        need(amounts)
        plain = [term for term in amounts if not self.roles.of(term, "up", "down", "off", "on_top")]
        plain = [term for term in plain if not term.has("above")]
        uncharged = [term for term in plain if self.roles.charge(term) in (None, "extra")]
        need(plain or len(amounts) == 1 or self.directions.budget or self.roles.of(amounts[0], "up"))
        base = (uncharged or plain or amounts)[0]
        # Beside money, a bare number that comes first is a name or a size: "PO 4471", 40尺柜.
        need(base.has("money") or not tagged(amounts, "money") or self._is_listed(base))
        return base

    def _is_listed(self, term: Term) -> bool:
        following = self.problem.neighbour(term, 1)
        return following.has("and", "up", "down") or (following.has("pause") and not self.problem.converts)

    def _forward(self, value: Node, base: Term | None, steps: list[Term]) -> Node:
        self._refuse_stacked(tagged(steps, "part"))
        waiting = list(steps)
        while waiting:
            term = waiting.pop(0)
            if base and waiting and self._is_its_own(base, term, waiting[0]):
                item = self._apply(self.quantities.item(term), waiting.pop(0))
                self.taken[term] = self.directions.of(term)
                value = step(self.taken[term], value, item)
            else:
                value = self._apply(value, term)
        if self.problem.has("function"):
            need(len(multiples(self.problem)) == len(self.problem.values("function")) == 1 and not steps)
            value = step("multiply", value, *multiples(self.problem))
        return value

    def _refuse_stacked(self, parts: list[Term]) -> None:
        """In "10% service and 7% tax" the second may be of the bill, or of the bill with its service."""
        problem = self.problem
        for first, second in pairwise(parts):
            words = [*problem.between(first, second), *problem.side(second, 1)]
            is_in_turn = tagged(words, "then", "number", "afterwards", "on_top", "after") and not problem.has("left")
            if self.directions.of(first) == self.directions.of(second) != "multiply" and not is_in_turn:
                raise UnsureError("stacked_percentages")

    def _is_its_own(self, base: Term, item: Term, part: Term) -> bool:
        """Whether a percentage is of the item before it alone: 房费500，餐费200打八折."""
        problem, roles = self.problem, self.roles
        if not (item.has("number") and part.has("part") and item.clause == part.clause) or self.quantities.factor(item):
            return False
        if tagged(problem.between(item, part), "then", "total", "afterwards", "and") or roles.of(item, "down", "off"):
            return False
        return (base.clause != item.clause and not roles.of(part, "up")) or part is not problem.parts[0]

    def _portion_name(self, term: Term) -> str | None:
        name = "saving" if self.roles.is_a_discount(term) else self.roles.charge(term)
        return "fee" if name == "extra" else name or ("difference" if term.has("part") else None)

    def _apply(self, value: Node, term: Term) -> Node:
        if term.has("number") and (factor := self.quantities.factor(term)):
            return step(factor, value, worth(term))
        direction = self.taken[term] = self.directions.of(term)
        portion = _part_of(value, worth(term)) if term.has("part") else self.quantities.item(term)
        if term.has("above"):
            portion = _earned(value, term)
        if direction == "multiply":
            if self.roles.is_a_discount(term):
                self.portions["saving"] = step("subtract", value, portion)
            return portion
        if name := self._portion_name(term):
            earlier = self.portions.get(name)
            self.portions[name] = step("add", earlier, portion) if earlier else portion
        is_in_a_list = direction == value.op == "add" and term.has("number")
        return step(direction, *(value.of if is_in_a_list else (value,)), portion)

    def _reversed(self, base: Term, value: Node, steps: list[Term]) -> Results:
        final = value
        for term in reversed(steps):
            need(term.has("part") or not (self.quantities.factor(term) or term.has("above")))
            direction = self.taken[term] = self.directions.of(term)
            # An amount that a percentage is "of" is its whole already.
            need(direction != "multiply" or self.problem.neighbour(term, 1).text != "of" or term.start > base.start)
            op = _UNDOING[direction] if term.has("part") else "subtract" if direction == "add" else "add"
            value = step(op, value, worth(term))
        portion = (self._portion_name(steps[0]) if len(steps) == 1 else None) or "difference"
        if self.quantities.counts:
            return {"each": self.quantities.shared(value)}
        gap = (final, value) if self.directions.of(steps[0]) == "add" else (value, final)
        results = {"net" if portion == "tax" else "original": value}
        results |= {portion: step("subtract", *gap)} if len(steps) == 1 else {}
        is_turned = self.directions.asks_for_portion and not tagged(self.roles.free, "net")
        need(len(steps) == 1 or not is_turned)
        return dict(reversed(results.items())) if is_turned else results

    def _named(self, value: Node, steps: list[Term]) -> Results:
        problem, free = self.problem, self.roles.free
        need(not tagged(free, "net", "operator", "verb") and (steps or not tagged(free, "up", "down", "gross")))
        wanted = self._wanted_portions(steps)
        need(not problem.asks("left") or self._takes_something_away(steps))
        if value.op == "divide" and (self.quantities.each or problem.has("split", "halves")):
            need(not wanted)
            return {self._each_name(): value}
        is_charged = value.op == "add" and not self.portions.keys().isdisjoint(("tax", "tip", "fee"))
        is_a_total = problem.has("total") or self.quantities.taken or is_charged
        if self.quantities.is_for_one:
            need(not wanted)
            return {"each": value}
        result = {"left" if problem.has("left") else "total" if is_a_total else "result": value}
        is_plain = len(steps) == 1 and steps[0].has("part") and "difference" not in self.portions
        return {name: self.portions[name] for name in wanted} | result | (self.portions if is_plain else {})

    def _each_name(self) -> str:
        wanted = [word.tags["per"] for word in self.quantities.each]
        if len(set(wanted)) == 1 and wanted[0] in _PERIODS:
            return f"each_{wanted[0]}"
        return "each_person" if "person" in self.problem.values("count") + self.problem.values("per") else "each"

    def _takes_something_away(self, steps: list[Term]) -> bool:
        """What is left after sharing out is a remainder, and no share."""
        unfactored = [term for term in steps if term.has("part") or not self.quantities.factor(term)]
        return any(self.directions.of(term) != "add" for term in unfactored)

    def _wanted_portions(self, steps: list[Term]) -> list[str]:
        """The charges that are asked for. One that is only named, with no figure, cannot be worked out."""
        problem, roles = self.problem, self.roles
        words = tagged(roles.free, "charge", "off")
        if self.directions.asks_for_portion:
            words += tagged(problem.asked, "charge", "off")
        named = {word.tags.get("charge", "saving").replace("extra", "fee") for word in words}
        need(named <= self.portions.keys())
        if self.directions.asks_for_portion:
            return sorted(named)
        if len(steps) != 1 or problem.asks("total", "gross") or roles.of(steps[0], "gross", "after", "off"):
            return []
        # "An 18% tip on 20 dollars", and 涨了多少.
        is_on = any(problem.figure_beside(word, 1) for word in problem.words("on"))
        is_on &= not problem.neighbour(steps[0], -1).has("putting")  # "Put 25% VAT on 800" wants the total.
        is_on |= problem.neighbour(steps[0], -1).text == "的"
        moves = [word for word in tagged(problem.asked, "up", "down") if not roles.is_a_debit(word, steps[0])]
        is_moved = any(map(roles.is_wanted, moves))
        return list(self.portions) if is_moved or (is_on and not roles.of(steps[0], "up", "down", "on_top")) else []


def _earned(value: Node, discount: Term) -> Node:
    """A discount that needs a price of at least so much."""
    least = figure(Decimal(discount.tags["above"]))
    try:
        need(worked_out(value).number >= Decimal(least.value))
    except (CalculationError, LookupError):
        raise UnsureError from None
    if not discount.has("repeated"):
        return worth(discount)
    bare = step("divide", value, least._replace(unit=unit_of(value)))
    return step("multiply", worth(discount), step("whole_part", bare))


def _part_of(value: Node, part: Node) -> Node:
    """A fraction divides last, so that a third of 180 is exact."""
    if part.op != "divide":
        return step("multiply", value, part)
    return step("divide", value if part.of[0].number == 1 else step("multiply", value, part.of[0]), part.of[1])
