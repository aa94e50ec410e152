"""Gets a receipt for each call: from memory, then the store, then the tools in parallel."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tool_receipts.errors import SigningError, StoreError
from tool_receipts.execution.receipt_store import ReceiptStore, cache_key, intact, usable_until
from tool_receipts.language import Words
from tool_receipts.runtime.deadline import Deadline, in_background
from tool_receipts.runtime.invoker import InvokeError
from tool_receipts.runtime.ports import RouterPorts
from tool_receipts.runtime.telemetry import correlation_id
from tool_receipts.schemas.plan import Call
from tool_receipts.schemas.receipt import Receipt, expiry
from tool_receipts.tools.tool import Toolbox

if TYPE_CHECKING:
    from tool_receipts.tools.sources import RefusalStatus

MEMORY_LIFETIME = dt.timedelta(seconds=60)
"""Short, so that a refresh or an operator's correction reaches every instance."""
MEMORY_ENTRIES = 512
_SECONDS_FOR_THE_TRIP = 0.3

Tier = Literal["memory", "store", "tool"]


class Refusal(NamedTuple):
    status: "RefusalStatus"
    words: Words
    candidates: list[Words]


class Outcome(NamedTuple):
    """With neither a receipt nor a refusal, the tool failed."""

    tier: Tier
    receipt: Receipt | None = None
    stale: bool = False
    refusal: Refusal | None = None


class _Remembered(NamedTuple):
    since: dt.datetime
    until: dt.datetime
    outcome: Outcome


class Executor:
    def __init__(self, tools: Toolbox, ports: RouterPorts) -> None:
        self.tools, self._ports = tools, ports
        self._store = ReceiptStore(ports.table, ports.settings)
        self._memory: dict[str, _Remembered] = {}

    def run(self, calls: Sequence[Call], *, now: dt.datetime, refresh: bool, deadline: Deadline) -> list[Outcome]:
        keys = [cache_key(self.tools[call["tool"]], call["params"]) for call in calls]
        outcomes: dict[str, Outcome] = {}
        missed: dict[str, Call] = {}
        for key, call in zip(keys, calls, strict=True):
            remembered = None if refresh else self._memory.get(key)
            if remembered and remembered.since <= now < remembered.until:
                outcomes[key] = remembered.outcome
            else:
                missed[key] = call
        if missed:
            outcomes |= self._look_further(missed, now, refresh, deadline)
        return [outcomes[key] for key in keys]

    def _look_further(
        self, calls: Mapping[str, Call], now: dt.datetime, refresh: bool, deadline: Deadline
    ) -> dict[str, Outcome]:
        stored = self._read_store(calls, now)
        outcomes = {key: Outcome("store", it) for key, it in stored.items() if not refresh and now < expiry(it)}
        event = {
            "refresh": refresh,
            "seconds": deadline.sparing(_SECONDS_FOR_THE_TRIP).left(),
            "correlation_id": correlation_id.get(),
        }
        running = {
            key: in_background(partial(self._ports.invoker, call["tool"], {"params": call["params"], **event}))
            for key, call in calls.items()
            if key not in outcomes
        }
        for key, future in running.items():
            tool = calls[key]["tool"]
            try:
                reply = future.result(deadline.left())
            except (InvokeError, TimeoutError) as error:
                reply = {"error": str(error) or "timed out"}
            outcomes[key] = self._judge(tool, reply if isinstance(reply, dict) else {}, stored.get(key), now)
        for key, outcome in outcomes.items():
            self._remember(key, outcome, calls[key], now)
        return outcomes

    def _read_store(self, calls: Mapping[str, Call], now: dt.datetime) -> dict[str, Receipt]:
        wanted = {key: self.tools[call["tool"]] for key, call in calls.items()}
        try:
            return self._store.cached(wanted, self._ports.trusted_keys(), now)
        except SigningError:
            # The tool meets the same fault, and reports it.
            return {}
        except StoreError as error:
            self._ports.telemetry.fault("the store failed", "StoreFailures", cause=str(error))
            return {}

    def _judge(self, tool: str, reply: dict[str, Any], stored: Receipt | None, now: dt.datetime) -> Outcome:
        if refusal := reply.get("refusal"):
            candidates = [Words(*words) for words in refusal["candidates"]]
            return Outcome("tool", refusal=Refusal(refusal["status"], Words(*refusal["words"]), candidates))
        receipt = intact(reply.get("receipt"))
        if receipt is None:
            self._ports.telemetry.fault("a tool failed", "ToolFailures", by=(("tool", tool),), cause=reply.get("error"))
            receipt = stored if stored and now < usable_until(self.tools[tool], stored) else None
        return Outcome("tool", receipt, stale=receipt is not None and expiry(receipt) <= now)

    def _remember(self, key: str, outcome: Outcome, call: Call, now: dt.datetime) -> None:
        self._memory.pop(key, None)
        # A call that the tool had to complete may mean another day a moment later.
        if outcome.receipt and not outcome.stale and "missing" not in call:
            if len(self._memory) >= MEMORY_ENTRIES:
                self._memory.clear()
            until = min(now + MEMORY_LIFETIME, expiry(outcome.receipt))
            self._memory[key] = _Remembered(now, until, Outcome("memory", outcome.receipt))
