"""ECDSA P-256 signatures, the key file, and a signer whose key is in this process."""

from base64 import b64encode
from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from tool_receipts.evidence.canonical import digest
from tool_receipts.runtime.ports import Signer
from tool_receipts.schemas.receipt import Signature

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

KEYS_FORMAT = 1

Use = Literal["receipt", "seal"]


class PublicKey(TypedDict):
    id: str
    use: Use
    public_key: str
    """Base64 of the DER SubjectPublicKeyInfo."""


class KeyFile(TypedDict):
    format: int
    keys: list[PublicKey]


def receipt_message(receipt_id: str) -> bytes:
    return f"tool-receipt/v1:{receipt_id}".encode()


def signature(signer: Signer, message: bytes) -> Signature:
    value = b64encode(signer.sign(message)).decode()
    return {"algorithm": "ECDSA_P256_SHA256", "key_id": digest(signer.public_key), "value": value}


def published(public_key: bytes, use: Use) -> PublicKey:
    return {"id": digest(public_key), "use": use, "public_key": b64encode(public_key).decode()}


class MemorySigner:
    def __init__(self, key: "EllipticCurvePrivateKey | None" = None) -> None:
        """Makes a new key unless one is given."""
        from cryptography.hazmat.primitives import hashes, serialization
        from cryptography.hazmat.primitives.asymmetric import ec

        self.key = key or ec.generate_private_key(ec.SECP256R1())
        self.public_key = self.key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.name = digest(self.public_key)
        self._algorithm = ec.ECDSA(hashes.SHA256())

    def sign(self, message: bytes) -> bytes:
        return self.key.sign(message, self._algorithm)
