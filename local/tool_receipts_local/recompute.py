"""Works a stored receipt's value out again from its snapshot, with the providers' own code."""

import datetime as dt
from collections.abc import Callable

from tool_receipts.evidence.canonical import digest
from tool_receipts.evidence.verifying import VerificationError
from tool_receipts.schemas.receipt import Receipt, expiry
from tool_receipts.tools.sources import BundledProvider, NotCoveredError, ProviderError, Snapshot
from tool_receipts.tools.tool import Toolbox


def check_value(tools: Toolbox, receipt: Receipt, stored_body: Callable[[], bytes]) -> None:
    """Raises VerificationError unless the snapshot gives the receipt's value."""
    if receipt["tool"] not in tools:
        raise VerificationError(f"there is no tool {receipt['tool']} here to read its snapshot")
    service, source = tools[receipt["tool"]].service, receipt["source"]
    endpoint = source.get("redirected_from", source["endpoint"])
    provider, fetched_at = service.reader(receipt), dt.datetime.fromisoformat(receipt["timestamp"])
    if isinstance(provider, BundledProvider):
        snapshot = provider.open(fetched_at)
    else:
        body = stored_body()
        snapshot = Snapshot(endpoint, body, digest(body), fetched_at, expiry(receipt))
    if snapshot.digest != receipt["snapshot"]:
        raise VerificationError(f"the snapshot at hand is not the receipt's, which came from {endpoint}")
    try:
        projection = provider.project(snapshot, service.params.model_validate(receipt["params"]))
    except (ProviderError, NotCoveredError) as error:
        raise VerificationError(f"the snapshot gives no value: {error}") from None
    if (projection.value, projection.unit, projection.as_of) != (receipt["value"], receipt["unit"], receipt["as_of"]):
        raise VerificationError("the snapshot gives another value than the receipt's")
