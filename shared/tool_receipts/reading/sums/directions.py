"""Which way each step of a story goes, and whether the story's amount has been through it already."""

from tool_receipts.reading.sums.problem import HEADS, UnsureError, is_glue, need, tagged
from tool_receipts.reading.sums.quantities import Quantities
from tool_receipts.reading.sums.terms import Term
from tool_receipts.reading.sums.wanted import new_words

_MOST_THINGS = 30
_ALREADY = ("already", "已经")
_WITHIN = ("included", "includes", "inclusive", "已含")
_GETTING = ("get", "make", "earn", "receive", "拿", "得", "收", "赚")
_ONESELF = ("i", "we", "我", "我们", "自己")
_EQUATING = (["是"], ["为"], ["就是"], ["is"], ["was"], ["share", "is"])
_OF_A_PART = (
    "left", "total", "spent", "receive", "per", "split", "need", "ordered", "have", "noun", "cost", "charge",
    "then", "afterwards", "after", "up", "down", "short", "weight", "net",
)  # fmt: skip


class Directions:
    def __init__(self, quantities: Quantities) -> None:
        self.quantities, self.roles, self.problem = quantities, quantities.roles, quantities.problem
        self.unsigned: set[Term] = set()
        """The amounts whose way was inferred from what is asked, for want of a word of their own."""
        self.budget = self._budget()
        """What the rest is held against, in "what is left" and "how far short"."""
        self.asks_for_portion = any(map(self._is_wanted, self.problem.words("charge", "off")))
        """It is the charge or the discount itself that is wanted."""

    def _is_wanted(self, word: Term) -> bool:
        problem = self.problem
        if word not in problem.asked or problem.asks("total", "after", "with"):
            return False
        if any(other not in self._told_of_amounts("gross") for other in tagged(problem.asked, "gross")):
            return False
        if problem.neighbour(word, -1).has("down") and word.has("charge"):
            return False
        # 100加5%手续费是多少 asks for the total.
        owners = [term for term in problem.figures if word in self.roles.of(term, "charge", "off")]
        is_a_step = any(self.roles.of(term, "up", "down") for term in owners)
        is_apart = all(word.clause != term.clause for term in (*problem.parts, *self.quantities.amounts))
        return is_apart or word.clause != problem.figures[-1].clause or (self.roles.is_wanted(word) and not is_a_step)

    def _told_of_amounts(self, tag: str) -> list[Term]:
        return [word for amount in self.quantities.amounts for word in self.roles.of(amount, tag)]

    def _budget(self) -> Term | None:
        problem, roles, amounts = self.problem, self.roles, self.quantities.amounts
        if not problem.has("left", "short", "enough"):
            return self._yardstick()
        held = [term for term in amounts if roles.of(term, "have") or self._is_the_budget(term)]
        held = [term for term in held if not roles.is_a_discount(term)]
        if problem.has("enough"):
            beside = [term for term in amounts if problem.neighbour(term, 1).has("enough")]
            held = beside or held or (amounts[:1] if len(amounts) == 2 and problem.asks("currency") else [])
            need(len(held) == 1 and len(amounts) > 1)
        if problem.has("short"):
            others = [term for term in amounts if not (roles.of(term, "need") or self._is_the_whole(term))]
            held = held or (others if len(others) < len(amounts) else [])
            need(len(held) == 1 and len(amounts) > 1)
        if len(held) != 1 or len(amounts) == 1:
            return None
        need(not any(roles.of(term, "up") and not roles.charge(term) for term in amounts))
        return held[0]

    def _yardstick(self) -> Term | None:
        """The last amount of 比国内的8999元便宜多少."""
        problem, last = self.problem, self.quantities.amounts[-1:]
        is_compared = last and len(self.quantities.amounts) > 1 and tagged(problem.side(last[0], -1), "than")
        if not is_compared or last[0] is not problem.figures[-1] or not problem.has("ask"):
            return None
        return last[0] if problem.asks("comparative", "up", "down") else None

    def _is_the_whole(self, term: Term) -> bool:
        return self.problem.neighbour(term, -1).has("whole") and not self._is_the_budget(term)

    def _is_the_budget(self, term: Term) -> bool:
        return any(self.problem.neighbour(term, side).has("budget") for side in (-1, 1))

    def of(self, term: Term) -> str:
        """Whether a percentage or a further amount is added, subtracted, or taken as a share."""
        problem, roles = self.problem, self.roles
        if term.tags.get("part") == "price":
            return "multiply"
        if roles.is_a_discount(term):
            need(not roles.charge(term) or roles.of(term, "down"))
            need(not (problem.asks("saved") and problem.has("final", "income")))  # It is put by, and no discount.
            return "subtract"
        if self._is_inside(term):
            return "add"
        if self.budget and term.has("number"):
            self.unsigned.update(() if roles.of(term, "down", "need") or roles.charge(term) else (term,))
            return "add"  # To the spending, which is then taken from the budget.
        # "Increase 850 by 12%" says the direction before the amount.
        is_told_earlier = problem.neighbour(term, -1).has("by") and not roles.of(term, "up", "down")
        owner = problem.figures[0] if is_told_earlier else term
        if relation := problem.neighbour(term, 1).tags.get("relation", "").removeprefix("is_equal"):
            return "add" if relation == "is_more" else "subtract"  # "35% more than 260"
        # In "10 people, 2 dropped out" it is the count that falls.
        is_a_subject = term.number in range(_MOST_THINGS) and term.tags.keys() == {"number"} and self.quantities.counts
        need(not (is_a_subject and any(word.start > term.start for word in roles.of(term, "up", "down"))))
        if roles.of(owner, "down") or (roles.of(term, "spent") and problem.has("left")):
            need(not self._asks_for_the_taker(term))
            return "subtract"
        if term.has("part") and roles.of(term, "covering"):
            need(problem.asks("spent", "share", "left") and any(word.text in _ONESELF for word in problem.asked))
            return "subtract"
        if roles.of(owner, "up", "on_top"):
            return "add"
        if charge := roles.charge(term):
            return self._of_charge(term, charge)
        return self._of_a_part(term) if term.has("part") else self._of_an_amount(term)

    def _asks_for_the_taker(self, term: Term) -> bool:
        """As in "the agent takes 10% of 2,000, what does the agent get?"."""
        problem = self.problem
        taker = {word.text for word in problem.side(term, -1) if word not in problem.asked}
        names = {word.text for word in problem.asked if word.tags.keys() <= {"noun"}}
        return bool(taker & names) and any(word.text in _GETTING for word in problem.asked)

    def _is_inside(self, term: Term) -> bool:
        """A tax in a price that includes it was added, though the question now wants it taken off."""
        is_gross = self._told_of_amounts("gross") or (self.roles.of(term, "gross") and self.roles.of(term, "down"))
        return bool(is_gross) and self.roles.charge(term) == "tax" and not self.problem.has("income")

    def _of_charge(self, term: Term, charge: str) -> str:
        problem = self.problem
        if problem.has("receive") or (charge == "tax" and problem.has("income")):
            return "subtract"
        if charge != "fee" or problem.has("total", "spent", "cost") or self.quantities.each or self.asks_for_portion:
            return "add"
        if self.roles.of(term, "after") or problem.has("left"):
            return "subtract"
        if problem.converts:
            raise UnsureError("fee_direction")
        return "add"

    def _of_a_part(self, term: Term) -> str:
        problem, is_a_share = self.problem, self.roles.of(term, "share") or self._is_used_up(term)
        is_of = problem.neighbour(term, 1).text[:3].strip() == "of" or problem.neighbour(term, -1).text == "的"
        is_of |= [word.text for word in problem.side(term, 1)] == ["的"] and bool(problem.figure_beside(term, 1))
        is_a_factor = self.quantities.factor(term) == "multiply"
        need(is_of or is_a_share or is_a_factor or self.roles.of(term, "spent") or self._is_asked_by_name(term))
        need(not problem.has("left") or self.budget or is_a_share or (is_of and not problem.asks("left")))
        is_alone = len(problem.figures) == 2
        is_of |= bool(tagged(problem.side(term, 1), "on"))
        need(not (is_alone and (problem.asks("whole") or (problem.asks("total") and not is_of))))
        need(problem.converts or not new_words(problem, *_OF_A_PART))
        # What one has after a part has gone is the rest.
        is_held = any(word.text == "还有" or (word.has("have") and word.text != "有") for word in problem.asked)
        need(not (is_held and is_alone and problem.has("spent", "price")) or problem.asks("left"))
        return "subtract" if problem.asks("left") and not self.budget else "multiply"

    def _is_used_up(self, part: Term) -> bool:
        """走了三分之二，还剩多少."""
        problem = self.problem
        is_done = any(word.text.endswith(("了", "掉")) for word in problem.side(part, -1)[:1])
        return is_done and problem.asks("left") and not tagged(problem.around(part), "left")

    def _is_asked_by_name(self, part: Term) -> bool:
        """质保金5%，质保金是多少, and "the retention is 5%, how much is the retention"."""
        problem = self.problem
        if problem.has("than", "comparative"):
            return False
        name = {word.text for word in problem.around(part) if word not in problem.asked}
        asked = [word for word in problem.asked if not (is_glue(word) or word.has("ask", "result", "currency", "have"))]
        asked = [word for word in asked if word.text not in problem.values("count")]
        return len(problem.figures) == 2 and bool(asked) and all(word.text in name for word in asked)

    def _of_an_amount(self, term: Term) -> str:
        """With no word of its own, it is added or subtracted only because the question asks for a total or a rest."""
        problem, quantities = self.problem, self.quantities
        self.unsigned.add(term)
        # A small whole number beside money more likely counts something, as does one in words: 两大一小.
        is_small = term.number in range(_MOST_THINGS) and not term.has("money", "count")
        is_the_last = problem.neighbour(term, -1).has("and") and not problem.figure_beside(term, 1)
        need(not (is_small and tagged(quantities.amounts, "money")) or is_the_last)
        need(not (is_small and term.text.isalpha()) or quantities.amounts[0].text.isalpha())
        need(term.has("money") or not problem.neighbour(term, 1).has("at"))
        need(not (is_small and any(word.text == "for" for word in problem.side(term, -1)[:1])))
        if problem.asks("left"):
            return "subtract"
        # What is paid towards a sum is no further item of it.
        is_towards = self.roles.of(term, "spent") and not self.roles.of(quantities.amounts[0], "spent")
        is_towards = is_towards and (not problem.asks("total") or self.roles.of(quantities.amounts[0], "have"))
        need(not is_towards and not problem.asks("change"))
        is_shared = quantities.counts and (quantities.each or problem.has("split"))
        is_listed = problem.has("and") and (problem.has("total") or problem.parts or problem.has("at", "per"))
        is_listed = is_listed or (problem.neighbour(term, -1).has("and") and self._told_of_amounts("down"))
        need(
            problem.asks("total")
            or is_shared
            or (is_listed and (problem.has("total", "result") or not problem.converts))
        )
        need(not problem.has("left") and all(word in quantities.taken or quantities.counts for word in quantities.each))
        return "add"

    def is_a_portion(self, base: Term) -> bool:
        """The amount is what a percentage came to, and not what it is of: 税额1300，税率13%; 定金20%是4000."""
        roles = self.roles
        if self.problem.parts and self._is_named_as_a_step(base):
            return True
        for part in self.problem.parts:
            is_alike = roles.charge(base) and roles.charge(base) == roles.charge(part)
            between = self.problem.between(part, base) if part.start < base.start else []
            is_equated = [word.text for word in between] in _EQUATING
            is_equated |= any(word.text.endswith("worth") for word in between[-1:]) and part.clause == base.clause
            is_equated |= len(between) == 2 and between[0].has("deposit", "charge", "off") and between[1].text == "of"
            if is_alike or (roles.of(base, "off") and roles.is_a_discount(part)) or is_equated:
                is_the_price = is_equated and len(between) == 1 and roles.is_a_discount(part)
                return not (is_the_price and tagged(roles.free, "net"))
        return False

    def _is_named_as_a_step(self, base: Term) -> bool:
        """As in 省了50元, "up by 50" and "12 in tax"."""
        before, after = self.problem.side(base, -1), self.problem.side(base, 1)
        lead = "".join(word.text for word in reversed(before[:2]))
        is_done = lead.endswith("了") and self.problem.neighbour(base, -1).has("off", "up", "down")
        is_done |= [word.text for word in after] in (["more"], ["less"]) and not self.problem.figure_beside(base, 1)
        is_done |= len(before) > 1 and before[1].text in ("多", "少") and not before[0].has("ask", "of")  # 少花90元
        is_what_it_came_to = any(word.text in ("added", "earned") for word in before[:2]) or lead == "thats"
        is_done |= is_what_it_came_to and self.problem.parts[0].start < base.start
        is_paid_as = len(after) > 1 and after[0].text in ("in", "as", "of") and after[1].has("charge")
        return bool(is_done or is_paid_as or tagged(before[:1], "by", "saved"))

    def is_reversed(self, base: Term, steps: list[Term]) -> bool:
        """Whether the amount is what the steps led to, and the one before them is wanted."""
        roles = self.roles
        if roles.of(base, "net") or not steps:
            return False
        if roles.of(base, "final") and any(self.of(term) == "subtract" for term in tagged(steps, "part")):
            is_to_be_sent = any(roles.of(term, "after") for term in steps) and self.problem.asks(
                "need", "spent", "share"
            )
            need(self.problem.asks("net", "gross") or self.asks_for_portion or is_to_be_sent)
            return True
        if relations := [word for word in self.problem.words("relation") if not word.has("is", "equals")]:
            # The amount is the start only in "25% more than 60", and not in "60 is 25% more than what".
            is_turned = self.problem.neighbour(relations[0], 1).has("ask") and base.start < relations[0].start
            need(is_turned or self.problem.neighbour(relations[0], 1) is base or self.problem.has("era"))
            if is_turned:
                return True
        need(all(word in self.problem.asked or word.start < base.start for word in tagged(roles.free, "net")))
        if any(self._is_inside(term) and roles.of(term, "down") for term in steps):
            return True
        if tagged(roles.free, "net") or any(roles.of(term, "net") for term in tagged(steps, "part")):
            # In "200 plus 10% tax", the 200 is before the tax already.
            need(not any(roles.of(term, "operator") and term.start > base.start for term in steps))
            return True
        if any(int(word.tags["era"]) < 0 for word in tagged(self.problem.asked, "era") if word.clause > base.clause):
            # "This year's are 660, up 10%. What were last year's?"
            is_now = any(int(word.tags["era"]) >= 0 for word in tagged(self.problem.around(base), "era"))
            need(is_now or self._is_past(base, steps[0]))
            return True
        included = [term for term in steps if self.is_included(base, term)]
        # "She must get 1,000 after a 2% fee. What do I send?"
        is_deducted = any(roles.charge(term) and self.of(term) == "subtract" for term in included)
        if is_deducted and self.problem.asks("spent", "share", "need"):
            return True
        if len(steps) == 1 and not included and self._reads_as_the_outcome(base, steps[0]):
            need(self.asks_for_portion and self.of(steps[0]) != "multiply")
            return True
        # "How much VAT is in 960"
        is_inside = self.problem.neighbour(base, -1).text in ("in", "inside") or self.problem.asks("inside")
        is_final = is_inside or roles.of(base, "gross") or included
        return bool(is_final) and self.asks_for_portion

    def _reads_as_the_outcome(self, base: Term, part: Term) -> bool:
        """As in "it rose 10% to 660", 加了小费一共230 and "it came to 330 with the tip". No step goes on from those."""
        problem, roles = self.problem, self.roles
        if not part.has("part") or roles.of(base, "net") or any(word.has("ask") for word in problem.around(base)):
            return False
        before, is_now = problem.side(base, -1), any(word.tags.get("era") == "0" for word in problem.around(base))
        if any(word.text in _ALREADY for word in problem.side(part, -1)) and not roles.of(part, "spent", "share"):
            return bool(roles.charge(part))
        if base.start < part.start:
            if any(word.text in _ALREADY for word in problem.side(part, 1)) or self._is_past(base, part):
                return True
            has_come_to = [word.text for word in before[:2]] == ["to", "came"] and base.clause == part.clause
            is_with = any(word.text == "with" for word in problem.between(base, part))
            return (has_come_to and is_with) or (is_now and any(word.text == "was" for word in problem.asked))
        if base.clause != part.clause:
            is_a_total = roles.charge(part) == "tip" and tagged(problem.around(base), "total")
            # A conversion asks for no step, so one that was told before the amount may be in it.
            if problem.converts and not (problem.asks(*HEADS, "per") or self.asks_for_portion):
                return True
            return bool(is_a_total or (is_now and roles.of(part, "up", "down") and not problem.asks("afterwards")))
        if is_now and roles.of(part, "up", "down") and not problem.has("afterwards"):
            return True
        is_added_to = any(word.text.startswith("add") for word in problem.terms)
        links = tagged(before, "is", "total", "left", "rate_link", *(() if is_added_to else ("to",)))
        links += tagged(before, "income", "have", "spent", "cost", "receive") if roles.of(part, "after") else []
        links += [word for word in before[:1] if word.text == "s"]
        is_another = tagged(before, "of", "on") or (tagged(before, "and") and not problem.converts)
        return bool(links) and not is_another

    def _is_past(self, base: Term, part: Term) -> bool:
        """The step led up to the amount: 今年120，比去年增长20%; 现价160，打了八折; "sale price 160, 20% off"."""
        problem = self.problem
        own, words = problem.side(base, -1), problem.side(part, -1)
        eras = [int(word.tags["era"]) for word in tagged(problem.around(base), "era")]
        past = [word for word in tagged(problem.around(part), "era") if int(word.tags["era"]) < 0]
        is_since = any(problem.neighbour(word, -1).has("than", "on", "from") for word in past)
        is_done = any(word.text == "了" for word in words) and not tagged(words, "then") and 0 in eras
        is_reduced = self.roles.is_a_discount(part) and any(word.text == "sale" for word in own)
        return (is_since and min(eras, default=0) >= 0) or is_done or (is_reduced and not tagged(words, "then"))

    def is_included(self, base: Term, term: Term) -> bool:
        """The amount is said to have been through the step already: "I paid 612 after a 15% discount"."""
        problem, roles = self.problem, self.roles
        if not term.has("part"):
            return False
        if roles.of(base, "gross") and (roles.charge(term) == "tax" or roles.of(base, "tenths")):
            return True
        if roles.is_a_discount(term) and tagged(roles.of(base, "spent"), "paid"):
            return True
        if problem.neighbour(term, -1).text == "完" and term.start < base.start and term.clause == base.clause:
            return True  # 打完七折200元
        words = problem.side(term, -1)
        if term.start > base.start and (tagged(words, "inside") or [it.text for it in words] == ["the", "with"]):
            return bool(roles.charge(term) or roles.is_a_discount(term))  # 里面有10%的税, "99 with the 10% off"
        if [word.text for word in problem.side(term, 1)[-2:]] == ["and", "all"] and not roles.of(term, "up", "on_top"):
            return bool(roles.charge(term))  # "115, tip of 15% and all"
        # 打八折后是240
        between = problem.between(term, base)
        is_result = term.start < base.start and tagged(between, "afterwards") and between[-1].clause == base.clause
        if is_result and not tagged(problem.side(base, 1), "ask", "currency"):
            return True
        is_asked_together = any(word.clause == term.clause for word in problem.words("ask", "command"))
        is_told = problem.has("ask") and not is_asked_together and term.clause == base.clause
        if roles.of(term, "gross") and not roles.of(term, "up", "on_top"):
            # "200 USD including 10% tip, in EUR", but not "200 USD in EUR including a 2% fee".
            is_of_the_amount = problem.converts and (problem.neighbour(base, 1).has("gross") or term.start < base.start)
            is_of_the_amount |= not is_asked_together and any(it.text in _WITHIN for it in roles.of(term, "gross"))
            return is_told or is_of_the_amount or not (is_asked_together or problem.converts)
        return is_told and bool(roles.of(term, "after")) and term.start > base.start
