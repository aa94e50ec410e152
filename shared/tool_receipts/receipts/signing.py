"""ECDSA P-256 signers: a KMS key when deployed, a key in this process otherwise."""

from base64 import b64encode
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol

from typing_extensions import TypedDict

from tool_receipts.errors import SigningError
from tool_receipts.receipts.canonical import digest
from tool_receipts.runtime import aws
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


class Signer(Protocol):
    @property
    def public_key(self) -> bytes: ...

    def sign(self, message: bytes) -> bytes: ...


def receipt_message(receipt_id: str) -> bytes:
    return f"tool-receipt/v1:{receipt_id}".encode()


def signature(signer: Signer, message: bytes) -> Signature:
    value = b64encode(signer.sign(message)).decode()
    return {"algorithm": "ECDSA_P256_SHA256", "key_id": digest(signer.public_key), "value": value}


def published(signer: Signer, use: Use) -> PublicKey:
    return {"id": digest(signer.public_key), "use": use, "public_key": b64encode(signer.public_key).decode()}


class KmsSigner:
    def __init__(self, key: str) -> None:
        self._key = key

    @cached_property
    def public_key(self) -> bytes:
        try:
            return bytes(aws.client("kms").get_public_key(KeyId=self._key)["PublicKey"])
        except aws.errors() as error:
            raise SigningError(aws.error_code(error)) from error

    def sign(self, message: bytes) -> bytes:
        try:
            signed = aws.client("kms").sign(
                KeyId=self._key, Message=message, MessageType="RAW", SigningAlgorithm="ECDSA_SHA_256"
            )
        except aws.errors() as error:
            raise SigningError(aws.error_code(error)) from error
        return bytes(signed["Signature"])


class MemorySigner:
    def __init__(self, key: "EllipticCurvePrivateKey | None" = None) -> None:
        """Makes a new key unless one is given."""
        from cryptography.hazmat.primitives import hashes, serialization
        from cryptography.hazmat.primitives.asymmetric import ec

        self.key = key or ec.generate_private_key(ec.SECP256R1())
        self.public_key = self.key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self._algorithm = ec.ECDSA(hashes.SHA256())

    def sign(self, message: bytes) -> bytes:
        return self.key.sign(message, self._algorithm)
