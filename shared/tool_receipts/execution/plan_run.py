"""One question's way from its plan to its words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from tool_receipts.compose import notices
from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.execution.executor import Executor, Outcome, Refusal, Tier
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.schemas.answer import Status
from tool_receipts.schemas.plan import DOCUMENTS, Call, takes_figures
from tool_receipts.tools.sources import RefusalError
from tool_receipts.tools.tool import Result

_MOST_PRESSING_FIRST: tuple[Status, ...] = ("unavailable", "clarify", "unsupported", "not_found")


def _runs(call: Evidence) -> bool:
    return "problem" not in call.value or "tentative" in call.value["problem"]


def _is_computed(call: Evidence) -> bool:
    return "computed" in call.value and _runs(call)


class PlanRun:
    def __init__(self, sheet: Sheet, executor: Executor, *, refresh: bool, deadline: Deadline) -> None:
        self.sheet, self.deadline = sheet, deadline
        self.statuses: set[Status] = set()
        """How each part of the question went."""
        self.tiers: set[Tier] = set()
        self._executor, self._refresh = executor, refresh
        self._stale = False

    def fetch(self, calls: Sequence[Call]) -> list[Outcome]:
        calls = [{**call, "params": call["lookup"]} if "lookup" in call else call for call in calls]
        outcomes = self._executor.run(calls, now=self.sheet.asker.now, refresh=self._refresh, deadline=self.deadline)
        for outcome in outcomes:
            self.tiers.add(outcome.tier)
            self._stale |= outcome.stale
        return outcomes

    def receipts(self, calls: Sequence[Call]) -> list[Evidence | None]:
        """For calls that a tool made while the plan ran. For each that is None, the answer says why."""
        outcomes = iter(self.fetch([call for call in calls if "problem" not in call]))
        found: list[Evidence | None] = []
        for call in calls:
            if problem := call.get("problem"):
                self.statuses.add(problem["status"])
                self.sheet.say_once(self.sheet.sentence(self.sheet.remark(problem["message"])))
                found.append(None)
            elif (outcome := next(outcomes)).receipt:
                found.append(self.sheet.attach(outcome.receipt))
            else:
                self.say_shortfall(Evidence(call, ""), outcome, alone=True)
                found.append(None)
        return found

    def answer_calls(self, calls: Sequence[Evidence]) -> None:
        """Runs calls of the plan, and says what came of each. Those that take a result wait for it, in their order."""
        later = [call for call in calls if "takes" in call.value and _runs(call)]
        self._answer_together([call for call in calls if call not in later])
        for (tool, takes), group in groupby(later, lambda call: (call.value["tool"], call.value["takes"])):
            self._answer_later(tool, takes, list(group))

    def _answer_later(self, tool: str, takes: dict[str, str], calls: list[Evidence]) -> None:
        sheet = self.sheet
        if not all(sheet.citations if step == DOCUMENTS else step in sheet.results for step in takes.values()):
            sheet.incomplete = True  # The earlier step has said why it gave nothing.
            return
        for call in calls:
            if not _is_computed(call):
                supplied = {field: taken.value for field in takes if (taken := sheet.taken(call, field))}
                supplied.pop("amount", None)  # No param: wording takes it, with its evidence.
                call.value["params"] |= supplied
        if takes_figures(calls[0].value) and not _is_computed(calls[0]):
            self._executor.tools[tool].take_figures(self, calls)
        else:
            self._answer_together(calls)

    def _answer_together(self, calls: Sequence[Evidence]) -> None:
        wanted = []
        for call in calls:
            if _is_computed(call):
                self._compute(call)
            else:
                wanted.append(call)
        outcomes = iter(self.fetch([call.value for call in wanted if _runs(call)]))
        results: dict[str, list[Result]] = {}
        shortfalls = []
        for call in wanted:
            outcome = next(outcomes) if _runs(call) else Outcome("tool")
            if not outcome.receipt:
                shortfalls.append((call, outcome))
                continue
            results.setdefault(call.value["tool"], []).append(Result(call, self.sheet.attach(outcome.receipt)))
            if "problem" in call.value and call.value["problem"]["status"] == "unsupported":
                self.say_problem(call["problem"])
            else:
                self.statuses.add("answered")
        for tool, answered in results.items():
            self._executor.tools[tool].wording.say(self.sheet, answered)
        for call, outcome in shortfalls:
            self.say_shortfall(call, outcome, alone=len(shortfalls) == len(calls))

    def _compute(self, call: Evidence) -> None:
        try:
            self._executor.tools[call.value["tool"]].compute(self.sheet, call)
        except RefusalError as error:
            self._say_refusal(Refusal(error.status, error.words, list(error.candidates)))
        else:
            self.statuses.add("answered")

    def say_shortfall(self, call: Evidence, outcome: Outcome, *, alone: bool) -> None:
        """Says why a call has no receipt. `alone` when the answer holds nothing else to tell it from."""
        sheet, problem = self.sheet, call.get("problem")
        # A tentative doubt is the tool's to settle or to refuse, so it is never repeated here.
        if problem and not (_runs(call) and problem.value["status"] == "clarify"):
            self.say_problem(problem)
        if outcome.refusal:
            self._say_refusal(outcome.refusal)
        elif _runs(call):
            self.statuses.add("unavailable")
            if alone:
                sheet.say_once(sheet.phrase(notices.MESSAGES.unavailable))
            else:
                subject = self._executor.tools[call.value["tool"]].wording.subject(sheet, call)
                sheet.tell(notices.MESSAGES.unavailable_for, subject=subject)

    def say_problem(self, problem: Evidence) -> None:
        self.statuses.add(problem.value["status"])
        self.sheet.say_once(self.sheet.sentence(problem["message"]))
        self._offer(problem.value.get("candidates", ()))

    def _say_refusal(self, refusal: Refusal) -> None:
        sheet = self.sheet
        self.statuses.add(refusal.status)
        sheet.say_once(sheet.sentence(sheet.remark(refusal.words.spoken(sheet.asker.lang))))
        self._offer([words.spoken(sheet.asker.lang) for words in refusal.candidates])

    def _offer(self, candidates: Sequence[str]) -> None:
        self.sheet.candidates += [candidate for candidate in candidates if candidate not in self.sheet.candidates]

    def finish(self) -> dict[str, Any]:
        if "answered" in self.statuses and (unread := self.sheet.plan.get("unread")):
            notices.say_unread(self.sheet, unread)
        notices.close(self.sheet, stale=self._stale, has_failed=self.statuses == {"unavailable"})
        return self.sheet.finish(self._status(), stale=self._stale)

    def _status(self) -> Status:
        if "answered" in self.statuses:
            return "partial" if len(self.statuses) > 1 or self.sheet.incomplete else "answered"
        return next(status for status in _MOST_PRESSING_FIRST if status in self.statuses)
