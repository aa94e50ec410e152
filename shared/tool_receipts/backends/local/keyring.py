"""Local signing keys: `keys/<use>.pem`, made on first use. Renaming one to `<use>-<anything>.pem` retires it.

The public half of each is kept in `public-keys/`, so that answers still verify when a private key is lost.
"""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import get_args

from tool_receipts.errors import SigningError
from tool_receipts.evidence.canonical import digest
from tool_receipts.evidence.signing import KEYS_FORMAT, KeyFile, MemorySigner, Use, published
from tool_receipts.runtime.telemetry import Telemetry


class Keyring:
    def __init__(self, home: Path, telemetry: Telemetry, has_receipts: Callable[[], bool]) -> None:
        self._private, self._public = home / "keys", home / "public-keys"
        self._telemetry, self._has_receipts = telemetry, has_receipts
        self._loaded: dict[Use, MemorySigner] = {}
        self._loading = Lock()

    def current(self, use: Use) -> MemorySigner:
        with self._loading:
            if use not in self._loaded:
                # A home from before public keys were recorded shows its use only by its receipts, and only this once.
                is_older = not self._public.exists() and self._has_receipts()
                for each in get_args(Use) if is_older else [use]:
                    self._loaded[each] = self._load(each, was_used=is_older)
            return self._loaded[use]

    def public_keys(self) -> KeyFile:
        return {"format": KEYS_FORMAT, "keys": [published(key, use) for use in get_args(Use) for key in self._all(use)]}

    def _all(self, use: Use) -> dict[bytes, None]:
        current = self.current(use).public_key
        try:
            retired = [_read(path).public_key for path in sorted(self._private.glob(f"{use}-*.pem"))]
            for public_key in retired:
                self._record(use, public_key)
            return dict.fromkeys([current, *retired, *(path.read_bytes() for path in self._recorded(use))])
        except OSError as error:
            raise SigningError(f"cannot read the key {error.filename}: {error.strerror}") from error

    def _recorded(self, use: Use) -> list[Path]:
        return sorted(self._public.glob(f"{use}-*.der"))

    def _load(self, use: Use, *, was_used: bool) -> MemorySigner:
        path = self._private / f"{use}.pem"
        try:
            if not path.exists():
                was_used = was_used or bool(self._recorded(use))
                if _write_once(path, _new_key()) and was_used:
                    message = f"the {use} key was missing, so a new one was made; save `tool-receipts keys` again"
                    self._telemetry.fault(message, "NewKeys", path=str(path))
            signer = _read(path)
        except OSError as error:
            raise SigningError(f"cannot use the key {path}: {error.strerror}") from error
        self._record(use, signer.public_key)
        return signer

    def _record(self, use: Use, public_key: bytes) -> None:
        record = self._public / f"{use}-{digest(public_key)}.der"
        # A home that cannot be written still signs, and the next run tries again.
        with suppress(OSError):
            if not record.exists():
                _write_once(record, public_key)


@dataclass
class FileSigner:
    """Reads its key only when it is first used."""

    keyring: Keyring
    use: Use

    @property
    def name(self) -> str:
        return self.keyring.current(self.use).name

    @property
    def public_key(self) -> bytes:
        return self.keyring.current(self.use).public_key

    def sign(self, message: bytes) -> bytes:
        return self.keyring.current(self.use).sign(message)


def _new_key() -> bytes:
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    return MemorySigner().key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def _read(path: Path) -> MemorySigner:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    with suppress(ValueError, TypeError):
        if isinstance(key := load_pem_private_key(path.read_bytes(), password=None), EllipticCurvePrivateKey):
            return MemorySigner(key)
    raise SigningError(f"{path} is not a P-256 private key in PEM")


def _write_once(path: Path, content: bytes) -> bool:
    """The file appears whole or not at all. Of two processes that race, only the winner gets True."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return False
    return True
