"""The periods in a problem of interest: how long it runs, what its rate is for, and how often it compounds."""

from fractions import Fraction

from tool_receipts.calculations.algebra import PERCENT
from tool_receipts.reading.sums.nodes import Node, figure, step, times, total
from tool_receipts.reading.sums.problem import Problem, need, tagged, worth
from tool_receipts.reading.sums.terms import Term
from tool_receipts.schemas.formula import DATE

IN_A_YEAR = {"year": 1, "half_year": 2, "quarter": 4, "month": 12, "fortnight": 26, "week": 52, "day": 365}
_REACH = 3
_PLACING = ("at", "on", "in", "into")
_OF_THE_INTEREST = ("and", "interest", "compound", "up", "spent", "income", "receive", "with")


class Periods:
    """Each period that the question names belongs to one thing only, so it is taken once."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.in_a_year = problem, dict(IN_A_YEAR)
        self._named = [term for term in problem.terms if term.tags.get("per") in IN_A_YEAR]
        days = sorted(day for said in problem.values("days") for day in said.split())
        self.dated = step("days_between", *(Node(value=day, unit=DATE) for day in days)) if len(days) == 2 else None
        """The days from one stated date to another."""
        numbers = self._without_day_count(problem.numbers)
        self.spans = [term for term in numbers if term.tags.get("count") in (*IN_A_YEAR, "payment")]
        self.amounts = [term for term in numbers if term not in self.spans]
        self.compounding = self._compounding()

    def _without_day_count(self, numbers: list[Term]) -> list[Term]:
        """As in "compounded daily (365)" and 一年按360天算."""
        has_days = self.dated or "day" in self.problem.values("per") or self.problem.values("count").count("day") > 1
        counts = [term for term in numbers if has_days and term.number in (360, 365)]
        for days in [count.number or 0 for count in counts] + self.problem.values("day_count"):
            self.in_a_year["day"] = int(days)
        return [term for term in numbers if term not in counts]

    def _compounding(self) -> str | None:
        problem = self.problem
        for word in problem.words("compound"):
            if counts := [term for term in self.amounts if term.tags.get("count") == "time"]:
                named = [period for period, often in IN_A_YEAR.items() if often == counts[0].number]
                need(named and self.of(counts[0]) == "year")  # "Compounded 4 times a year."
                self.amounts.remove(counts[0])
                return named[0]
            nearest = [problem.neighbour(word, side) for side in ((1, -1) if word.text.isascii() else (-1, 1))]
            # 按月计息复利 and 每季度计一次复利 name it a word earlier.
            nearest += [problem.neighbour(term, -1) for term in nearest if term.text in ("计息", "一 次")]
            if period := self._take([word, *(term for term in nearest if not term.has("interest", "repay"))]):
                return period
        return None

    def _take(self, terms: list[Term]) -> str | None:
        found = next((term for term in terms if term in self._named), None)
        if found is None:
            return None
        self._named.remove(found)
        return found.tags["per"]

    def of(self, term: Term) -> str | None:
        """The period that a figure is for: 每月存2000, "6% a year"."""
        near = [word for side in (-1, 1) for word in self.problem.side(term, side)[:_REACH] if self._may_qualify(word)]
        near = [word for word in near if term.has("part") or not word.has("interest")]
        near = [word for word in near if word.start > term.start or not self._trails_an_amount(word)]
        near += [word for word in self.problem.side(term, 1) if self._says_when_it_is_paid(word)]
        # In "every month at 6% a year", the rate's period is the one right after it.
        own = [word for word in self.problem.side(term, 1)[:1] if word.text.isascii() and term.has("part")]
        return self._take(sorted(near, key=lambda word: (not word.has("interest"), word not in own)))

    def _trails_an_amount(self, word: Term) -> bool:
        """In "300 a month at 5%", the month is the deposit's."""
        is_next = word.text.isascii() and not word.has("interest") and self.problem.neighbour(word, -1).has("number")
        return is_next or self._says_when_it_is_paid(word)

    def _says_when_it_is_paid(self, word: Term) -> bool:
        """Only a time or a place lies between: "300 at the end of every month", "300 into my account monthly at 5%"."""
        problem = self.problem
        if (
            word not in self._named
            or word.has("interest", "single")
            or problem.figure_beside(word, -1) not in self.amounts
        ):
            return False
        between, following = problem.side(word, -1), problem.side(word, 1)
        is_placed = any(first.text.split()[0] in _PLACING for first in between[-1:])
        has_a_verb = tagged(between, *_OF_THE_INTEREST) or any(
            last.text.endswith(("ed", "ing")) for last in between[:1]
        )
        leads_a_rate = problem.figure_beside(word, 1) in problem.parts and not tagged(following, "at")
        return is_placed and not (has_a_verb or leads_a_rate)

    def _may_qualify(self, word: Term) -> bool:
        """Not the 一年 of 存一年, which is the term, nor the 每月 of 每月多少, which is the question."""
        others = [term for term in self._named if term.has("single") or term in self.problem.asked]
        is_the_term = word.has("single") and not (self.spans or self.dated) and others == [word]
        is_the_term &= bool(self.amounts)
        is_of_the_interest = self.problem.neighbour(word, 1).tags.get("interest") == "sum"
        is_of_the_interest &= not self.problem.names_the_rate(word)
        is_wanted = word in self.problem.asked and (is_of_the_interest or not word.text.isascii())
        is_wanted &= word.tags.get("interest", "sum") == "sum"
        return not (word.has("repay") or is_wanted or (is_the_term and not self.problem.has("how_long")))

    def in_the_clause_of(self, term: Term) -> str | None:
        """As in "it loses 15% of its value every year"."""
        return self._take([word for word in self.problem.around(term) if word not in self.problem.asked])

    def of_rate(self, rate: Term) -> str:
        stated = self.of(rate) or self._take(
            [word for word in tagged(self._named, "interest") if self._may_qualify(word)]
        )
        if stated is None:
            self.problem.notes.append("rate_is_yearly")
        return stated or "year"

    def of_payments(self) -> str:
        named = {term.tags["every"] for term in tagged(self.spans, "every")}
        named.update(term.tags["per"] for term in self._named if self.spans or not term.has("single"))
        # 一年还多少 may be twelve monthly payments.
        need(len(named) <= 1 and not any(it.has("single") and it.tags["per"] == "year" for it in self._asked_periods()))
        return next(iter(named), "month")

    def _asked_periods(self) -> list[Term]:
        return [term for term in self._named if term in self.problem.asked]

    def wanted(self) -> str | None:
        """The period that the answer is wanted for each of."""
        asked = [term for term in self._asked_periods() if not term.has("single")]
        asked = [term for term in asked if term.tags.get("interest", "sum") == "sum"]
        return asked[0].tags["per"] if asked else None

    def need_all_taken(self) -> None:
        """A period that nothing took may be how often interest compounds, or a payment falls."""
        need(all(term.has("single", "interest") or term in self.problem.asked for term in self._named))

    def rate_for(self, period: str, rate: Node, stated: str) -> Node:
        ratio = Fraction(self.in_a_year[stated], self.in_a_year[period])
        scaled = step("scale", rate, figure(ratio.numerator, PERCENT)) if ratio.numerator > 1 else rate
        return times(scaled, 1, ratio.denominator)

    def length_in(self, period: str) -> Node:
        """How many such periods the whole term has."""
        lengths = [(worth(term), term.tags["count"].replace("payment", period)) for term in self.spans]
        if not lengths and self.dated:
            need(period == "year")
            self.problem.notes.append(f"days_{self.in_a_year['day']}")
            return step("divide", self.dated, figure(self.in_a_year["day"], "day"))
        if not lengths:
            one = tagged(self._named, "single") or self._asked_periods()
            need(one)
            lengths = [(figure(1), one[-1].tags["per"])]
        need(all(length.value for length, _ in lengths))
        if len({Fraction(length.value) / self.in_a_year[unit] for length, unit in lengths}) == 1:
            lengths = lengths[:1]  # "30 years, 360 payments"
        else:
            is_one_term = all(word.has("and") for word in self.problem.between(*self.spans[:2]))
            need(len(lengths) == 2 and is_one_term)  # 3年6个月
        if len({period, lengths[-1][1]}) > 1 and "day" in (period, lengths[-1][1]):
            self.problem.notes.append(f"days_{self.in_a_year['day']}")
        return total(*(times(length, self.in_a_year[period], self.in_a_year[unit]) for length, unit in lengths))
