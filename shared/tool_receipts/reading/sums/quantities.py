"""What the counts in a story do: multiply a price, or share out a sum."""

from tool_receipts.reading.sums.nodes import Node, figure, step, times
from tool_receipts.reading.sums.periods import IN_A_YEAR
from tool_receipts.reading.sums.problem import need, tagged, worth
from tool_receipts.reading.sums.roles import Roles
from tool_receipts.reading.sums.terms import Term

_EXACTLY = {("week", "day"): 7, ("week", "night"): 7, ("hour", "minute"): 60, ("fortnight", "week"): 2}
_DISTINCT = frozenset({"person", "night", "hour", "minute", *IN_A_YEAR})
"""Nouns that no other can stand for."""
_GENERIC = frozenset({"个", "件", "只", "份", "unit", "piece", "item", "pc", "way"})
"""Nouns that can stand for any other. A price for a box is none for a bottle."""
_ALIKE = ({"person", "个"}, {"month", "payment"}, {"person", "way"})


def _how_many(small: str, large: str) -> int | None:
    """Of one period in another, where that is always the same."""
    if small in IN_A_YEAR and large in IN_A_YEAR and (large == "year" or IN_A_YEAR[small] <= IN_A_YEAR["month"]):
        count, rest = divmod(IN_A_YEAR[small], IN_A_YEAR[large])
        return None if rest else count
    return _EXACTLY.get((large, small))


def _is_convertible(noun: str, other: str) -> bool:
    return noun == other or bool(_how_many(noun, other) or _how_many(other, noun))


def _fits(noun: str, counted: str) -> bool:
    if _is_convertible(noun, counted) or not noun or {noun, counted} in _ALIKE:
        return True
    is_the_same = noun.startswith(counted) or counted.startswith(noun)  # A plural's stem may lack a letter.
    return _DISTINCT.isdisjoint((noun, counted)) and (is_the_same or not _GENERIC.isdisjoint((noun, counted)))


def _in_units(count: Node, counted: str, noun: str) -> Node:
    return times(count, _how_many(noun, counted) or 1, _how_many(counted, noun) or 1)


class Quantities:
    def __init__(self, roles: Roles) -> None:
        self.roles, self.problem = roles, roles.problem
        numbers = [term for term in self.problem.numbers if not self.factor(term)]
        self.counts = [term for term in numbers if self._is_a_count(term)]
        self.amounts = [term for term in numbers if term not in self.counts]
        if not self.amounts and not self.problem.base:
            self._count_as_amounts()
        self.idle = [count for count in self.counts if self._numbers_the_amounts(count)]
        self.counts = [count for count in self.counts if count not in self.idle]
        for word in tagged(roles.free, "per"):
            # "It's 55. That's per head, and there are seven of us. Total?"
            if word not in self.problem.asked and self.problem.asks("total") and len(self.amounts) == 1 and self.counts:
                roles.give(word, self.amounts[0])
        need(not any(self._trails_a_count(word) for word in tagged(roles.free, "per")))
        self.each = [word for word in tagged(roles.free, "per") if not self._only_introduces(word)]
        """What the answer is wanted for each of."""
        self.taken: set[Term] = set()
        self.is_for_one = False
        """A price for each had no count to go with it, so the result is for each too."""

    def factor(self, term: Term) -> str | None:
        """The operation of "times 3", 除以4 and 的3倍."""
        if self.problem.neighbour(term, 1).has("fold"):
            need(not self.roles.of(term, "up", "down"))
            return "multiply"
        if term is self.problem.figures[0] and not self.problem.base:
            return None
        ops = [word.tags.get("operator") or word.tags["verb"] for word in self.roles.of(term, "operator", "verb")]
        return next((op for op in ops if op in ("multiply", "divide")), None)

    def _is_a_count(self, term: Term) -> bool:
        lead = self.problem.neighbour(term, -1)
        if lead.text == "、" and self.problem.neighbour(lead, -1).tags.keys() == {"number"}:
            return False  # The 单 of 120、135、187单 is each figure's.
        is_shared_by = lead.has("by", "to") or (lead.has("split") and not lead.text.isascii())
        is_introduced = lead.has("among", "quantity") or (is_shared_by and self.problem.has("split"))
        is_introduced |= lead.has("ordered") and len(self.problem.numbers) == 2 and self.problem.asks("total")
        is_introduced |= self.problem.neighbour(term, 1).has("at") and bool(tagged(self.problem.numbers, "count"))
        is_first = term is self.problem.numbers[0] and not self.problem.base and not lead.has("quantity")
        return not term.has("money") and (term.has("count") or (is_introduced and not is_first))

    def _count_as_amounts(self) -> None:
        """With no money in it, a story is about things: 1200个零件分给8个人."""
        priced = [term for term in self.counts if self.roles.of(term, "per")]
        divisors = {word.tags["per"] for word in tagged(self.roles.free, "per") if word in self.problem.asked}
        others = [term for term in self.counts if term.tags.get("count") not in divisors]
        whole = priced or [term for term in others if not self.roles.of(term, "split")]
        # "Total for 2 adults and 2 kids" is of something that has not been told.
        need(whole and not any(word.text == "for" for word in self.problem.side(whole[0], -1)[:1]))
        self.amounts = [term for term in self.counts if term.tags.get("count") == whole[0].tags.get("count")]
        self.counts = [term for term in self.counts if term not in self.amounts]

    def _numbers_the_amounts(self, count: Term) -> bool:
        """As in 两笔款，一笔4300，一笔2700."""
        pers = [word for amount in self.amounts for word in self.roles.of(amount, "per", "at")]
        is_beside = all(count.start < amount.start for amount in self.amounts) or self.problem.neighbour(count, 1).has(
            "total"
        )
        listed = [amount for amount in self.amounts if not self.roles.of(amount, "down")]
        is_listed = count.number in (len(self.amounts), len(listed)) and len(listed) > 1 and is_beside
        return is_listed and all(word.has("single") for word in pers) and count.tags.get("count") not in _DISTINCT

    def _trails_a_count(self, word: Term) -> bool:
        """The "per box" of "5 kg per box" is no question, so something has been missed."""
        is_trailing = self.problem.neighbour(word, -1) in self.amounts and word.text.isascii()
        return is_trailing and not word.has("single") and word is not self.problem.terms[-1]

    def _only_introduces(self, word: Term) -> bool:
        """The 一家 of 一家店 is an article."""
        is_asked = word in self.problem.asked and (self.counts or word.tags["per"] in _DISTINCT)
        return word.has("single") and not is_asked

    def item(self, amount: Term) -> Node:
        """An amount, times however many it is a price for."""
        node, pers = worth(amount), self.roles.of(amount, "per")
        for word in {word.tags["per"]: word for word in pers}.values():  # 日薪每天300 says it twice.
            node = self._for_each(node, amount, word)
        nouns = {word.tags["per"] for word in pers}
        # "40 licences at $29 a month" and "2 rooms" count what no word says that the price is for.
        lead, before = self.problem.neighbour(amount, -1), self.problem.figure_beside(amount, -1)
        # "12 payments of 350", but not "five shares of 31,000".
        is_of_each = lead.text == "of" and self.problem.neighbour(lead, -1) is before and not self.each
        if not (lead.has("at") or (is_of_each and before and before.tags.get("count") not in ("share", "way"))):
            before = None
        rooms = [term for term in self.counts if term.tags.get("count") == "room" and "night" in nouns]
        for count in (before, *rooms, *([] if pers else self._ordered(amount))):
            if count in self.counts and count and count not in self.taken:
                node = step("multiply", node, self._take(count, ""))
        return node

    def _ordered(self, amount: Term) -> list[Term]:
        """In 门票80，5个人，一共多少 there would be nothing to work out, unless the price is for each."""
        problem = self.problem
        is_alone = len(problem.figures) == 2 and problem.asks("total") and not (self.each or problem.has("split"))
        # "Three months' rent" counts what the amount is named as.
        names = {word.text for word in problem.around(amount) if not word.tags}
        named = [it for it in self.counts if it.clause != amount.clause and problem.neighbour(it, 1).text in names]
        named = [count for count in named if count.tags.get("count") in IN_A_YEAR and not self.each]
        return named or [count for count in self.counts if is_alone and count.clause > amount.clause]

    def _for_each(self, node: Node, amount: Term, word: Term) -> Node:
        noun = word.tags["per"]
        if count := self._count_of(amount, noun):
            return step("multiply", node, self._take(count, noun))
        if any(self._is_for_each(count, noun) and count is not amount for count in self.counts):
            return node  # 每箱96，一箱12瓶 prices what the other counts.
        if wanted := [each for each in self.each if _is_convertible(noun, each.tags["per"])]:
            self.taken.update(each for each in wanted if each.tags["per"] == wanted[0].tags["per"])
            return _in_units(node, wanted[0].tags["per"], noun)
        is_alone = not (self.counts or self.each or self.problem.asks("total")) and len(self.amounts) == 1
        # A year's fee may be paid in instalments.
        is_shared = self.counts and all(map(self._is_shared_by, self.counts)) and noun in IN_A_YEAR
        need(is_alone or (word.has("single") and (noun not in _DISTINCT or is_shared)))
        self.is_for_one |= is_alone and noun in ("", "person") and not word.has("single")
        return node

    def _take(self, count: Term, noun: str) -> Node:
        """A count may itself be for each of something: 8 hours a day, for 5 days."""
        self.taken.add(count)
        node = _in_units(worth(count), count.tags.get("count", ""), noun)
        for word in self.roles.of(count, "per"):
            node = self._for_each(node, count, word)
        return node

    def _count_of(self, amount: Term, noun: str) -> Term | None:
        def distance(count: Term) -> tuple[bool, bool, bool, int]:
            is_named, is_beside = noun == count.tags.get("count"), count.clause == amount.clause
            return not is_named, count in self.taken, not is_beside, len(self.problem.between(count, amount))

        counts = [it for it in self.counts if it is not amount and _fits(noun, it.tags.get("count", ""))]
        counts = [it for it in counts if noun == it.tags.get("count") or not self._is_shared_by(it)]
        counts = [it for it in counts if not self._is_for_each(it, noun)]
        return min(counts, key=distance, default=None)

    def _is_for_each(self, count: Term, noun: str) -> bool:
        return bool(noun) and any(word.tags["per"] == noun for word in self.roles.of(count, "per"))

    def _is_shared_by(self, count: Term) -> bool:
        return bool(self.roles.of(count, "split")) or (count.tags.get("count") == "way" and self.problem.has("split"))

    def _is_covered(self, count: Term) -> bool:
        """The amount is for them all: "600 euros for 3 nights", 住了4晚一共800美元."""
        problem = self.problem
        if len(self.amounts) != 1 or problem.has("per", "at") or count.clause != self.amounts[0].clause:
            return False
        is_led_by_for = any(word.text == "for" for word in problem.side(count, -1)[:1])
        return is_led_by_for or bool(tagged(problem.between(count, self.amounts[0]), "total"))

    def shared(self, value: Node) -> Node:
        """Shares the sum out by the counts that no price was for."""
        problem = self.problem
        counts = [term for term in self.counts if term not in self.taken]
        nouns = [word.tags["per"] for word in self.each if word not in self.taken]
        if problem.has("halves") and all(count.number == 2 for count in counts):
            return step("divide", value, figure(2))
        is_done = not counts and not self.taken.isdisjoint(self.each)  # A year's pay, 平均每个月.
        if not nouns and (is_done or not problem.has("split", "average")):
            # How many dined does not change the bill.
            is_a_bill = problem.has("spent", "bill") or (problem.figures[0] in counts and len(self.amounts) == 1)
            are_people = is_a_bill and all(term.tags.get("count") == "person" for term in counts)
            is_for_all = problem.converts and not problem.parts and all(map(self._is_covered, counts))
            need(
                not counts
                or is_for_all
                or (are_people and (problem.has("total") or (problem.parts and not problem.converts)))
            )
            return value
        is_wanted = any(word in problem.asked or word.clause >= problem.figures[-1].clause for word in self.each)
        need(is_wanted or problem.has("split") or (problem.has("average") and not problem.asks("total")))
        counts = counts or [term for term in self.counts if term.tags.get("count") in (*nouns, "person")][:1]
        need(len(counts) <= max(1, len(set(nouns))) and (counts or problem.has("operator", "verb")))
        for count in counts:
            counted = count.tags.get("count", "")
            noun = counted if counted in nouns or not nouns else nouns[0]
            need(_is_convertible(noun, counted) or not {noun, counted} <= _DISTINCT)
            value = step("divide", value, _in_units(worth(count), counted, noun))
        return value
