"""A deployed stack, as its settings name it."""

import datetime as dt
import tempfile
from functools import cached_property
from pathlib import Path

from tool_receipts.backends import Backend
from tool_receipts.backends.aws.dynamodb import DynamoTable
from tool_receipts.backends.aws.invoker import LambdaInvoker
from tool_receipts.backends.aws.kms import KmsSigner
from tool_receipts.backends.aws.log import JsonLog
from tool_receipts.backends.aws.shelf import DynamoShelf
from tool_receipts.evidence.signing import KEYS_FORMAT, KeyFile, Use, published
from tool_receipts.runtime.invoker import ANSWER_SECONDS
from tool_receipts.schemas.settings import Settings


class AwsBackend(Backend):
    is_deployed = True

    def __init__(self, settings: Settings) -> None:
        self.table = DynamoTable(settings.table)
        self.shelf = DynamoShelf(settings.answers_table)
        self.invoker = LambdaInvoker(settings.function_prefix, max(ANSWER_SECONDS, settings.documents_timeout))
        self.documents, self.index_bucket = "none", settings.index_bucket
        self._keys: dict[Use, list[KmsSigner]] = {
            "receipt": [*map(KmsSigner, (settings.receipt_key, *settings.retired_receipt_keys))],
            "seal": [*map(KmsSigner, (settings.seal_key, *settings.retired_seal_keys))],
        }

    @cached_property
    def index(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="index-"))

    def signer(self, use: Use) -> KmsSigner:
        return self._keys[use][0]

    def public_keys(self) -> KeyFile:
        keys = [published(key.public_key, use) for use in self._keys for key in self._keys[use]]
        return {"format": KEYS_FORMAT, "keys": keys}

    def receipt_key_names(self) -> set[str]:
        return {key.name for key in self._keys["receipt"]}

    def telemetry(self, service: str) -> JsonLog:
        return JsonLog(service)

    def sweep(self, now: dt.datetime) -> None:
        """DynamoDB's own TTL does it."""
