"""A signer whose key is in KMS."""

from functools import cached_property

from tool_receipts.errors import SigningError
from tool_receipts.runtime import aws


class KmsSigner:
    def __init__(self, key: str) -> None:
        self.name = key

    @cached_property
    def public_key(self) -> bytes:
        try:
            return bytes(aws.client("kms").get_public_key(KeyId=self.name)["PublicKey"])
        except aws.errors() as error:
            raise SigningError(aws.error_code(error)) from error

    def sign(self, message: bytes) -> bytes:
        try:
            signed = aws.client("kms").sign(
                KeyId=self.name, Message=message, MessageType="RAW", SigningAlgorithm="ECDSA_SHA_256"
            )
        except aws.errors() as error:
            raise SigningError(aws.error_code(error)) from error
        return bytes(signed["Signature"])
