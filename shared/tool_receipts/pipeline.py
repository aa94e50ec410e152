"""The one pipeline behind every front door: understand, execute, compose, seal."""

import datetime as dt
from functools import cached_property
from logging import ERROR
from typing import TYPE_CHECKING, Any

import orjson

from tool_receipts.asker import Asker
from tool_receipts.compose import notices
from tool_receipts.compose.sheet import Sheet
from tool_receipts.errors import RequestError, SigningError, StoreError
from tool_receipts.evidence.canonical import CanonicalError
from tool_receipts.evidence.seal import Sealer
from tool_receipts.execution.executor import Executor
from tool_receipts.execution.plan_run import PlanRun
from tool_receipts.language import Lang, Words
from tool_receipts.normalize.text import detect_lang
from tool_receipts.runtime.clock import stamp
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.ports import RouterPorts
from tool_receipts.schemas.answer import Status
from tool_receipts.schemas.parsing import validated
from tool_receipts.schemas.plan import TOO_MANY_CALLS, Plan, status_of
from tool_receipts.schemas.request import MAX_RESPONSE_BYTES, AskRequest, PlanRequest, ToolPlanRequest, ToolRequest
from tool_receipts.tools.tool import Toolbox
from tool_receipts.zones import time_zone

if TYPE_CHECKING:
    from collections.abc import Callable

    from tool_receipts.documents.channel import DocumentChannel
    from tool_receipts.execution.kept_answers import KeptAnswers
    from tool_receipts.tools.binder import Chooser
    from tool_receipts.understanding import Consult, Reader

_SEAL_BYTES = 1_000
_SECONDS_FOR_THE_LLM = 3.0
_READS = {"memory": "MemoryReads", "store": "StoreReads", "tool": "ToolReads"}
_ZONE_LANGUAGES: dict[str, Lang] = {
    **dict.fromkeys(("Asia/Shanghai", "Asia/Urumqi", "Asia/Chongqing", "PRC"), "zh"),
    **dict.fromkeys(("Asia/Taipei", "Asia/Hong_Kong", "Asia/Macau"), "zh-Hant"),
}


def _language(request: AskRequest | ToolRequest, timezone: str) -> Lang:
    """The request's, else that of its latest words, else that of its time zone."""
    if request.lang:
        return request.lang
    if isinstance(request, AskRequest):
        texts = [request.query, *reversed(request.history)]
    else:
        # Codes and keywords such as "next" are ASCII whatever the caller's language.
        texts = [value for value in request.params.values() if isinstance(value, str) and not value.isascii()]
    return next(filter(None, map(detect_lang, texts)), None) or _ZONE_LANGUAGES.get(timezone, "en")


class Pipeline:
    def __init__(self, tools: Toolbox, ports: RouterPorts, chooser: "Callable[[], Chooser | None]") -> None:
        """`chooser` is called at the first question, so that a structured call loads no routing."""
        self._tools, self.ports, self._chooser = tools, ports, chooser
        self._executor = Executor(tools, ports)
        self.sealer = Sealer(ports.seal_authority)

    def plan(self, request: PlanRequest | ToolPlanRequest, deadline: Deadline) -> Plan:
        return self._plan(request, self._asker(request, request.now), deadline)[0]

    def ask(self, request: AskRequest | ToolRequest, deadline: Deadline) -> dict[str, Any]:
        """The sealed answer, as JSON that fits `schemas.answer.Answer`."""
        asker = self._asker(request)
        return self._answer(request, asker, *self._plan(request, asker, deadline), deadline)

    def ask_tools(self, request: AskRequest, deadline: Deadline) -> dict[str, Any] | None:
        """As `ask`, but None for a question that no tool takes."""
        asker = self._asker(request)
        plan, asked = self._plan(request, asker, deadline, has_documents=False)
        return self._answer(request, asker, plan, asked, deadline) if _is_for_tools(plan) else None

    def is_for_tools(self, request: AskRequest, deadline: Deadline) -> bool:
        return _is_for_tools(self._plan(request, self._asker(request), deadline, has_documents=False)[0])

    def _answer(
        self, request: AskRequest | ToolRequest, asker: Asker, plan: Plan, asked: dict[str, Any], deadline: Deadline
    ) -> dict[str, Any]:
        asked |= {"timezone": asker.timezone, "lang": asker.lang, "asked_at": stamp(asker.now)}
        run = PlanRun(Sheet(asker, asked, plan), self._executor, refresh=request.refresh, deadline=deadline)
        if "problem" in plan:
            run.say_problem(run.sheet.plan["problem"])
        if plan["route"] == "tool" or plan["status"] != "ready":
            run.answer_calls(list(run.sheet.plan["calls"]))
        else:
            self._documents.answer(run)
        answer = self._sealed(run.finish(), run.sheet)
        self._record(answer, run)
        if self.ports.settings.keep_answers and answer["seal"]:
            self._keep(answer)
        return answer

    def _asker(self, request: AskRequest | ToolRequest, now: dt.datetime | None = None) -> Asker:
        timezone = request.timezone or self.ports.settings.timezone
        zone, now = time_zone(timezone), now or self.ports.clock()
        local = now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)
        return Asker(
            now=local,
            timezone=timezone,
            lang=_language(request, timezone),
            location=request.location,
            currency=request.currency,
            user=request.user,
            session=request.session,
            is_brief=request.style == "brief",
        )

    def _plan(
        self, request: AskRequest | ToolRequest, asker: Asker, deadline: Deadline, *, has_documents: bool = True
    ) -> tuple[Plan, dict[str, Any]]:
        """The plan, and the request as it was understood."""
        if isinstance(request, AskRequest):
            from tool_receipts.understanding import understand

            consult = self._consultant(deadline.capped(_SECONDS_FOR_THE_LLM)) if self._consultant else None
            plan = understand(self._reader, request.query, request.history, asker, consult, has_documents=has_documents)
            return plan, request.model_dump(exclude_unset=True)
        if request.tool not in self._tools:
            raise RequestError(f"tool: must be one of {', '.join(self._tools)}", code="unknown_tool", http_status=404)
        structured = self._tools[request.tool].structured
        arguments = validated(structured.Arguments, request.params, within="params")
        calls = [structured.to_call(arguments, asker)]
        plan = {
            "route": "tool",
            "status": status_of(calls),
            "decided_by": "rules",
            "why": "a structured call",
            "calls": calls,
        }
        given = arguments.model_dump(mode="json", exclude_unset=True)
        return plan, request.model_dump(exclude_unset=True) | {"params": given}

    @cached_property
    def kept(self) -> "KeptAnswers":
        from tool_receipts.execution.kept_answers import KeptAnswers

        return KeptAnswers(self.ports.shelf, self.ports.clock, self.ports.settings.retention_days)

    @cached_property
    def _reader(self) -> "Reader":
        from tool_receipts.understanding import Reader

        return Reader(self._tools, self._chooser())

    @cached_property
    def _consultant(self) -> "Callable[[Deadline], Consult] | None":
        if self.ports.settings.llm == "off":
            return None
        from tool_receipts.understanding.llm import consultant

        return consultant(self._reader, self.ports.settings, self.ports.http, self.ports.telemetry)

    @cached_property
    def _documents(self) -> "DocumentChannel":
        from tool_receipts.documents.channel import DocumentChannel

        return DocumentChannel(self.ports)

    def _sealed(self, answer: dict[str, Any], sheet: Sheet) -> dict[str, Any]:
        if _is_too_large(answer):
            answer = _bare(sheet, notices.MESSAGES.too_large, "clarify")
        try:
            answer["seal"] = self.sealer.seal(answer, sheet.asker.now)
        except CanonicalError as error:
            raise RequestError(f"the answer cannot be sealed, since {error}") from None
        except SigningError as error:
            self.ports.telemetry.fault("sealing failed", "SigningFailures", cause=str(error))
            return _bare(sheet, notices.MESSAGES.unavailable, "unavailable") | {"seal": None}
        return answer

    def _keep(self, answer: dict[str, Any]) -> None:
        try:
            self.kept.keep(answer)
        except StoreError as error:
            # The asker is still answered, and the alarm on Errors tells the operator.
            self.ports.telemetry.count("an answer could not be kept", "Errors", level=ERROR, cause=str(error))

    def _record(self, answer: dict[str, Any], run: PlanRun) -> None:
        metrics = ["Answers", *[metric for tier, metric in _READS.items() if tier in run.tiers]]
        if answer["stale"]:
            metrics.append("StaleAnswers")
        if answer["status"] == "unavailable":
            # With no dimension, so that one alarm covers every route.
            self.ports.telemetry.count("nothing could be answered", "UnavailableAnswers")
        self.ports.telemetry.count(
            "answered",
            *metrics,
            by=(("route", answer["plan"]["route"]), ("status", answer["status"])),
            receipts=[receipt["id"] for receipt in answer["tool_receipts"]],
            question=answer["request"].get("query") if self.ports.settings.log_questions else None,
        )


def _is_for_tools(plan: Plan) -> bool:
    return bool(plan["calls"]) or plan["why"] == TOO_MANY_CALLS


def _is_too_large(answer: dict[str, Any]) -> bool:
    """As Lambda will write it, with a space after each colon and comma."""
    compact, room = orjson.dumps(answer), MAX_RESPONSE_BYTES - _SEAL_BYTES
    return len(compact) > room / 2 and len(compact) + compact.count(b'":') + compact.count(b",") > room


def _bare(sheet: Sheet, words: Words, status: Status) -> dict[str, Any]:
    """An answer to the same request with one sentence and no evidence."""
    bare = Sheet(sheet.asker, sheet.request.value, sheet.plan.value)
    bare.tell(words)
    return bare.finish(status, stale=False)
