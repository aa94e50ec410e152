"""What every tool function does: read its providers, then issue, sign and store a receipt."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from tool_receipts.errors import SigningError, StoreError, describe
from tool_receipts.evidence.canonical import CanonicalError, digest, receipt_id
from tool_receipts.evidence.signing import receipt_message, signature
from tool_receipts.execution.corrections import Corrections
from tool_receipts.execution.failover import Found, read_chain
from tool_receipts.execution.fetcher import Fetcher
from tool_receipts.execution.receipt_store import ReceiptStore, cache_key
from tool_receipts.execution.snapshot_store import SnapshotStore
from tool_receipts.runtime.clock import stamp
from tool_receipts.runtime.deadline import Deadline, LambdaContext
from tool_receipts.runtime.ports import ToolPorts
from tool_receipts.runtime.telemetry import correlation_id
from tool_receipts.schemas.receipt import RECEIPT_FORMAT, Receipt, Source, UnsignedReceipt
from tool_receipts.tools.sources import Projection, Provider, RefusalError, Situation, UnavailableError
from tool_receipts.tools.tool import Tool

_SECONDS_TO_SIGN_AND_STORE = 0.6


class ToolEvent(BaseModel):
    params: dict[str, Any]
    refresh: bool = False
    seconds: float = 7.0
    """How long the router will wait."""
    correlation_id: str | None = None


def unsigned_receipt(tool: str, params: BaseModel, found: Found) -> UnsignedReceipt:
    """Nothing here reads the clock: projecting a snapshot again gives the same receipt, no fresher."""
    provider, snapshot, projection = found
    asked = snapshot.endpoint.partition("#")[0]
    source: Source = {
        "name": provider.credit.name,
        "endpoint": snapshot.moved_to or asked,
        "ttl_sec": max(0, int((snapshot.expires_at - snapshot.fetched_at).total_seconds())),
        "provider": provider.key,
    }
    if snapshot.moved_to:
        source["redirected_from"] = asked
    source.update({name: text for name, text in provider.credit._asdict().items() if text})  # type: ignore[typeddict-item]
    receipt: UnsignedReceipt = {
        "tool": tool,
        "params": params.model_dump(mode="json", exclude_defaults=True) | (projection.params or {}),
        "value": projection.value,
        "unit": projection.unit,
        "timestamp": stamp(snapshot.fetched_at),
        "source": source,
        "as_of": projection.as_of,
        "expires_at": stamp(snapshot.expires_at),
        "snapshot": snapshot.digest,
        "format": RECEIPT_FORMAT,
    }
    if projection.detail:
        receipt["detail"] = projection.detail
    return receipt


class ToolFunction:
    """Replies with `receipt`, with `refusal` (words for the asker), or with `error` and its `code`."""

    def __init__(self, tool: Tool, ports: ToolPorts) -> None:
        self._tool, self._ports = tool, ports
        self._receipts = ReceiptStore(ports.table, ports.settings)
        snapshots = SnapshotStore(ports.table)
        self._fetcher = Fetcher(ports.settings, ports.clock, ports.http, snapshots, ports.telemetry, self._tool)

    def __call__(self, event: Any, context: LambdaContext | None) -> dict[str, Any]:
        telemetry = self._ports.telemetry
        try:
            call = ToolEvent.model_validate(event)
            correlation_id.set(call.correlation_id or (context.aws_request_id if context else None))
            deadline = Deadline.of(context, at_most=call.seconds).sparing(_SECONDS_TO_SIGN_AND_STORE)
            receipt = self._run(call, deadline)
        except ValidationError as error:
            return {"error": describe(error), "code": "bad_request"}
        except RefusalError as refusal:
            candidates = [list(words) for words in refusal.candidates]
            return {"refusal": {"status": refusal.status, "words": list(refusal.words), "candidates": candidates}}
        except UnavailableError as error:
            return {"error": str(error), "code": "providers"}
        except StoreError as error:
            telemetry.fault("the store failed", "StoreFailures", cause=str(error))
            return {"error": "the receipt could not be stored", "code": "store"}
        except CanonicalError as error:
            telemetry.fault("a value cannot be signed", "SigningFailures", cause=str(error))
            return {"error": str(error), "code": "signing"}
        except SigningError as error:
            telemetry.fault("signing failed", "SigningFailures", cause=str(error))
            return {"error": "the receipt could not be signed", "code": "signing"}
        except Exception as error:
            telemetry.bug(error)
            return {"error": "internal error", "code": "internal"}
        telemetry.count("issued", "Receipts", receipt=receipt["id"], provider=receipt["source"]["provider"])
        return {"receipt": receipt}

    def _run(self, call: ToolEvent, deadline: Deadline) -> Receipt:
        service, ports = self._tool.service, self._ports
        corrections, revision = Corrections(ports.table, self._tool).read() if self._tool.correctable else ([], "")
        situation = Situation(ports.settings, ports.clock(), corrections)

        def lookup(params: Any, providers: Sequence[Provider[Any]]) -> Projection:
            half = deadline.capped(deadline.left() / 2)
            return read_chain(self._fetcher, providers, params, refresh=False, deadline=half).projection

        given = service.complete(call.params, situation, lookup) if service.complete else call.params
        params = service.params.model_validate(given)
        # Taken first, so that a file which changes meanwhile never gets the old value under its new key.
        key = cache_key(self._tool, given)
        providers = service.chain(params, situation)
        found = read_chain(self._fetcher, providers, params, refresh=call.refresh, deadline=deadline)
        receipt = self._issue(unsigned_receipt(self._tool.name, params, found), found.provider.owner(params))
        # The receipt is safe in the archive. Without its pointer the next question only costs an invoke.
        with suppress(StoreError):
            self._receipts.point(
                self._tool, key, receipt, revision=revision, key_name=ports.signer.name, now=ports.clock()
            )
        return receipt

    def _issue(self, unsigned: UnsignedReceipt, owner: str) -> Receipt:
        identifier = receipt_id(unsigned)
        if issued := self._receipts.signed_by(digest(self._ports.signer.public_key), identifier):
            return issued
        signed = signature(self._ports.signer, receipt_message(identifier))
        receipt: Receipt = {**unsigned, "id": identifier, "signature": signed}
        retention = dt.timedelta(days=self._ports.settings.retention_days)
        return self._receipts.archive(receipt, owner=owner, until=self._ports.clock() + retention)
