"""AWS clients, with explicit time-outs. By default botocore waits a minute and sends a call up to five times."""

import os
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import orjson

# A second try rides out a throttle.
_SAFE_TO_REPEAT = ("dynamodb", "kms", "secretsmanager", "ssm")
# Creating clients from one session is not thread-safe; using them is.
_creating = threading.Lock()


@cache
def _session() -> Any:
    """boto3 gives these same clients, but first loads its resources, S3 transfers and multiprocessing."""
    import botocore.session

    session = botocore.session.get_session()
    loader = session.get_component("data_loader")
    # Only to check a service's name, botocore would look into four hundred folders: 25 ms of a cold start.
    loader.list_available_services = lambda type_name: os.listdir(loader.BUILTIN_DATA_PATH)  # noqa: PTH208
    loader.file_loader._load_file = _read_model
    return session


def _read_model(path: str, opened: Callable[..., Any]) -> Any:
    """botocore's own reader makes an OrderedDict of each object, and takes twice as long."""
    if not Path(path).is_file():
        return None
    with opened(path, "rb") as file:
        return orjson.loads(file.read())


@cache
def client(service: str, *, timeout: float = 1.0) -> Any:
    from botocore.config import Config

    config = Config(
        connect_timeout=min(timeout, 1.0),
        read_timeout=timeout,
        retries={"mode": "standard", "total_max_attempts": 2 if service in _SAFE_TO_REPEAT else 1},
        max_pool_connections=16,
        tcp_keepalive=True,
        # The service checks them anyway, and every call here has a fixed shape.
        parameter_validation=False,
    )
    with _creating:
        made = _session().create_client(service, config=config)
    made.meta.events.register("needs-retry", partial(_reconnect, made))
    return made


def _reconnect(made: Any, *, attempts: int, caught_exception: Exception | None, **_: object) -> int | None:
    """Lambda purges idle connections, and one fails only when it is used. Returns the seconds before a second try."""
    from botocore.exceptions import ConnectionClosedError, SSLError

    if attempts > 1 or not isinstance(caught_exception, ConnectionClosedError | SSLError):
        return None
    # The pool's other connections are as old.
    made.close()
    return 0


def errors() -> tuple[type[Exception], ...]:
    """What a call can raise. A function, so that botocore loads only where it is used."""
    from botocore.exceptions import BotoCoreError, ClientError

    return BotoCoreError, ClientError


def error_code(error: Exception) -> str:
    return str((getattr(error, "response", None) or {}).get("Error", {}).get("Code") or type(error).__name__)
