"""Holds a story against its working. A word that relates figures, and that no step answers to, leaves it unread."""

from collections.abc import Mapping
from itertools import takewhile

from tool_receipts.reading.sums.events import IN, OUT, event_in, flow_of, is_a_loss, is_unknown
from tool_receipts.reading.sums.problem import Problem, UnsureError, is_glue, tagged
from tool_receipts.reading.sums.terms import Term

_WAYS = {"up": "add", "down": "subtract"}
_COMPARING = ("less", "多了", "少了", "高了", "低了", "贵了")
_BEING = ("is", "are", "s", "has", "是")
_ALL_OF_THEM = ("they", "both", "them", "两")


class Account:
    """`steps` has the operation that each figure after the base was given. No word gave the `unsigned` theirs."""

    def __init__(self, problem: Problem, base: Term | None, steps: Mapping[Term, str], unsigned: set[Term]) -> None:
        self.problem, self.base, self.steps, self.unsigned = problem, base, steps, unsigned

    def check(self) -> None:
        for figure, op in self.steps.items():
            if not (self._is_told_alike(figure) and self._has_its_way(figure, op) and self._still_holds(figure)):
                raise UnsureError.over([*self._phrase(figure), figure])
        if not self._is_about_what_moved() or not all(map(self._asks_for_the_other, self.steps)):
            raise UnsureError.over(self.problem.asked)

    def _lead(self, figure: Term) -> list[Term]:
        before = list(takewhile(lambda word: not word.has("and"), self.problem.side(figure, -1)))
        return [word for word in before[::-1] if word not in self.problem.asked or not self.problem.has("ask")]

    def _tail(self, figure: Term) -> list[Term]:
        side = self.problem.side(figure, 1)
        after = list(takewhile(lambda word: not word.has("and", "ask", "then", "total"), side))
        is_the_nexts = after == side and self.problem.figure_beside(figure, 1)
        return [] if is_the_nexts else after

    def _phrase(self, figure: Term) -> list[Term]:
        return self._lead(figure) + self._tail(figure)

    def _flow(self, figure: Term) -> str:
        return flow_of(self._lead(figure)) or flow_of([it for it in self._tail(figure) if it not in self.problem.asked])

    def _is_told_alike(self, figure: Term) -> bool:
        """Only items of one list go the same way with no word for it. 赢了300，输了120 is no list."""
        if figure not in self.unsigned:
            # "We raised 2,000 and gave 500" does not start from the 500.
            is_first = self.base and figure.start < self.base.start and figure.has("number")
            return not (is_first and self.base and self._flow(self.base) and event_in(self._lead(figure)))
        if self._is_retold(figure) or (self.base and self._is_retold(self.base)):
            return False
        flow = self._flow(figure)
        if self.problem.has("left", "short", "enough"):
            is_the_only_kind = all(self._flow(other) == flow for other in self.steps)
            return is_a_loss(flow) or (is_the_only_kind and flow != IN)
        flows = {self._flow(other) for other in (self.base, *self.unsigned) if other} - {""}
        is_set_by_the_first = self.base is None or flow == self._flow(self.base)
        return not flow or (len(flows) == 1 and (is_set_by_the_first or flow in (IN, OUT)))

    def _is_retold(self, figure: Term) -> bool:
        """With no subject of its own, it tells more of the figure before: "it was 30 and is now 45"."""
        lead = [word.text for word in self._lead(figure) if word.text not in ("it", "now", "现在")]
        return figure is not self.problem.figures[0] and len(lead) == 1 and lead[0] in _BEING

    def _has_its_way(self, figure: Term, op: str) -> bool:
        """梨少20个 is not added, and nor is 其中运费20."""
        lead = self._lead(figure)
        if op == "add" and figure.has("number") and tagged(lead, "inside"):
            return False
        ways = {word.tags["comparative"] for word in tagged([self.problem.neighbour(figure, -1)], "comparative")}
        return figure not in self.unsigned or all(_WAYS[way] == op for way in ways)

    def _still_holds(self, figure: Term) -> bool:
        """Something more is told of the step: "the 10% discount was cancelled", 九折活动已经结束."""
        tail = [word for word in self._tail(figure) if word not in self.problem.asked]
        if not (figure.has("part") and tail and is_unknown(tail[-1])):
            return True
        is_itself_told = len(tail) == 1 and tagged(self._lead(figure)[-1:], "is") and tail[0].text.isascii()
        return not (is_itself_told or tagged(tail, "is") or event_in(tail))

    def _is_about_what_moved(self) -> bool:
        """A rise or a fall that is asked about must have been told: not so the 退 of 每人退多少."""
        problem = self.problem
        if not problem.has("ask"):
            return True
        counted = {figure.clause for figure in problem.figures}
        told = [word for word in problem.terms if word.clause in counted]
        said = {word.text for word in told}
        moves = [
            word for word in tagged(problem.asked, "up", "down") if not (word.text in said or word.has("operator"))
        ]
        return not moves or bool(tagged(told, "up", "down", "off", "charge", "on_top") or problem.has("tenths", "than"))

    def _asks_for_the_other(self, figure: Term) -> bool:
        """A comparison leads to a second thing, so it answers only a question about that thing."""
        problem, phrase = self.problem, self._phrase(figure)
        beside = [problem.neighbour(figure, -1), *self._tail(figure)[:1]]
        is_compared = tagged(phrase, "than") or any(
            word.has("comparative", "trailing") or word.text in _COMPARING for word in beside
        )
        if self.base is None or not is_compared:
            return True
        firsts = _names(self._phrase(self.base))
        subject = list(takewhile(lambda word: not word.has("than"), self._lead(figure)))
        seconds = _names(subject + [word for word in self._tail(figure) if not word.has("era")])
        if not seconds - firsts or tagged(phrase, "charge", "on_top"):
            return True
        is_of_both = problem.asks("total", "and", "single", "count") or any(
            word.text in _ALL_OF_THEM for word in problem.asked
        )
        return not is_of_both and _names(problem.asked).isdisjoint(firsts - seconds)


def _names(words: list[Term]) -> set[str]:
    return {
        word.text
        for word in words
        if word.tags.keys() <= {"noun", "month", "before_year", "label", "era"} and not is_glue(word)
    }
