"""What the router is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from tool_receipts.receipts.signing import KEYS_FORMAT, KeyFile, KmsSigner, Signer, Use, published
from tool_receipts.runtime.clock import Clock, utc_now
from tool_receipts.runtime.http import Http, Urllib3Http
from tool_receipts.runtime.settings import Settings
from tool_receipts.runtime.telemetry import Telemetry
from tool_receipts.store.dynamodb import DynamoTable
from tool_receipts.store.table import Table
from tool_receipts_router.invoking import Invoker, LambdaInvoker


@dataclass(frozen=True)
class RouterPorts:
    settings: Settings
    clock: Clock
    table: Table
    invoker: Invoker
    seal_authority: Signer
    """Certifies the router's short-lived keys. The router has no key that can sign a receipt."""
    public_keys: Callable[[], KeyFile]
    http: Http
    telemetry: Telemetry


def deployed_ports() -> RouterPorts:
    from tool_receipts.runtime.json_log import JsonLog

    settings = Settings.from_env()
    keys: dict[Use, tuple[str, ...]] = {
        "receipt": (settings.receipt_key, *settings.retired_receipt_keys),
        "seal": (settings.seal_key, *settings.retired_seal_keys),
    }

    @cache
    def public_keys() -> KeyFile:
        return {"format": KEYS_FORMAT, "keys": [published(KmsSigner(key), use) for use in keys for key in keys[use]]}

    return RouterPorts(
        settings=settings,
        clock=utc_now,
        table=DynamoTable(settings.table),
        invoker=LambdaInvoker(settings.function_prefix),
        seal_authority=KmsSigner(settings.seal_key),
        public_keys=public_keys,
        http=Urllib3Http(settings),
        telemetry=JsonLog("router"),
    )
