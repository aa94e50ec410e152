"""The signed record of one outside fact."""

import datetime as dt
from typing import Any, Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

RECEIPT_FORMAT = 1

# An id covers every field, so a reader must keep the ones that it does not know.
_OPEN = ConfigDict(extra="allow")


@with_config(_OPEN)
class Signature(TypedDict):
    algorithm: Literal["ECDSA_P256_SHA256"]
    key_id: str
    """SHA-256 of the public key's DER form, in hex."""
    value: str
    """Base64 of the DER signature."""


@with_config(_OPEN)
class Source(TypedDict):
    name: str
    endpoint: str
    ttl_sec: int
    provider: str
    """The provider's key, which says how to read the snapshot."""
    name_zh: NotRequired[str]
    attribution: NotRequired[str]
    """The credit that the source's terms require beside its data."""
    url: NotRequired[str]
    redirected_from: NotRequired[str]
    """What was asked for, if that led to `endpoint`."""


@with_config(_OPEN)
class UnsignedReceipt(TypedDict):
    tool: str
    params: dict[str, Any]
    value: Any
    unit: str | dict[str, str] | None
    timestamp: str
    """When the data was fetched, in UTC."""
    source: Source
    as_of: str
    """The data's own date or time."""
    expires_at: str
    detail: NotRequired[dict[str, Any]]
    """How the value came about: the legs of a cross rate, the version of a calendar."""
    snapshot: str
    """SHA-256 of the provider's reply."""
    format: int


@with_config(_OPEN)
class Receipt(UnsignedReceipt):
    """The signed record of one outside fact: which tool, which params, what value, from where and when."""

    id: str
    signature: Signature


def expiry(receipt: Receipt) -> dt.datetime:
    return dt.datetime.fromisoformat(receipt["expires_at"])
