"""The sources that are asked afresh: a URL, a Lambda, a Python function. Each gets the cache and single flight."""

import datetime as dt
import inspect
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from traceback import extract_tb
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import orjson
from pydantic import BaseModel, validate_call

from tool_receipts.declared.functions import Function, load_module, secret
from tool_receipts.declared.placeholders import PLACEHOLDER, named_in, param_at, secrets_of, with_texts
from tool_receipts.declared.sources.projection import MESSAGES, DeclaredSource, parsed
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.runtime.deadline import Deadline, in_background
from tool_receipts.runtime.http import MAX_REPLY_BYTES, OversizedError, Reply, TimedOutError
from tool_receipts.runtime.invoker import InvokeError
from tool_receipts.runtime.secrets import SecretError
from tool_receipts.tools.sources import Projection, ProviderError, RefusalError, Send, Snapshot, WebProvider

_NOT_FOUND = b"null"
_NOT_FOUND_LASTS = 10
"""Seconds. A record that is missing now is often there a moment later."""
_SHORTEST_SECRET = 8
"""A shorter one could be an ordinary part of a reply."""
_DOT_SEGMENT = re.compile(r"(?:^|/|%2F|%5C)\.\.?(?:$|[/;]|%2F|%5C|%3B)")


def _given(params: BaseModel) -> dict[str, Any]:
    return params.model_dump(exclude_none=True)


class _LiveSource(DeclaredSource, WebProvider[BaseModel]):
    def address(self, params: Mapping[str, Any]) -> str:
        raise NotImplementedError

    def endpoint(self, params: BaseModel, now: dt.datetime) -> str:
        """The fragment keeps one tool's, and one user's, snapshot from serving another."""
        whose = orjson.dumps([self.key, self.tool.revision(), given := _given(params)])
        return f"{self.address(given)}#{sha256(whose).hexdigest()}"

    def account(self, endpoint: str) -> str:
        """Tools on one host may each have their own token and quota."""
        return f"tool {self.key}"

    def is_heavy(self, params: BaseModel) -> bool:
        """There is no other source to leave time for, and one bad record must not shut out the rest."""
        return True

    def expiry(self, reply: Reply, endpoint: str, now: dt.datetime) -> dt.datetime:
        ttl = self.definition.ttl
        return now + dt.timedelta(seconds=min(ttl, _NOT_FOUND_LASTS) if reply.body == _NOT_FOUND else ttl)

    def project(self, snapshot: Snapshot, params: BaseModel) -> Projection:
        return self.projected(parsed(snapshot.body), snapshot, _given(params))

    def secrets(self) -> dict[str, str]:
        return {name: secret(name) for name in secrets_of(self.definition)}


def _without_secrets(body: bytes, secrets: Mapping[str, str]) -> bytes:
    """Some services quote the request in their reply, which is kept as evidence."""
    for name, text in secrets.items():
        if len(text) >= _SHORTEST_SECRET:
            in_json = orjson.dumps(text)[1:-1]
            for spelling in (in_json, in_json.replace(b"/", rb"\/"), quote(text, safe="").encode()):
                body = body.replace(spelling, f"${{{name}}}".encode())
    return body


def _in_url(secret: str) -> re.Pattern[str]:
    """Matches it however a server has percent-encoded it."""
    spellings = (f"(?:{re.escape(letter)}|(?i:%{letter.encode().hex('%')}))" for letter in secret)
    return re.compile("".join(spellings) or "(?!)")


class UrlSource(_LiveSource):
    may_leave_host = False
    """The host is fixed in the file."""

    def __init__(self, tool: DeclaredTool) -> None:
        super().__init__(tool)
        self._source = tool.definition.source
        self.method = "GET" if self._source.body is None else "POST"

    def address(self, params: Mapping[str, Any], secrets: Mapping[str, str] | None = None) -> str:
        """With no `secrets`, their names stand in for them."""
        path, _, query = (self._source.url or "").partition("?")
        pairs = [
            pair for pair in query.split("&") if all(param_at(params, name) is not None for name in named_in(pair))
        ]
        template = f"{path}?{'&'.join(pairs)}".removesuffix("?")
        url = _filled(template, params, secrets, lambda text: quote(text, safe=""))
        if _DOT_SEGMENT.search(urlsplit(url).path):
            raise RefusalError("unsupported", MESSAGES.unsafe)
        return url

    def fetch(self, params: BaseModel, url: str, previous: Snapshot | None, send: Send, deadline: Deadline) -> Reply:
        given, secrets = _given(params), self.secrets()
        headers = {name: _filled(text, {}, secrets) for name, text in self._source.headers.items()}
        if not all(text.isascii() and text.isprintable() for text in headers.values()):
            raise SecretError("a secret has characters that no header can carry")
        body = None if self._source.body is None else self._body(given, secrets)
        usual = ("Accept", "Content-Type") if body else ("Accept",)
        headers |= {name: "application/json" for name in usual if name.lower() not in map(str.lower, headers)}
        reply = send(self.address(given, secrets), headers, body)
        if reply.status == 404:
            return Reply(200, _NOT_FOUND, {})
        if reply.status in (401, 403):
            # It may be about this record or this user, so the tool stays open to the others.
            raise ProviderError(f"HTTP {reply.status}")
        moved_to = reply.moved_to
        for name, text in secrets.items():
            moved_to = _in_url(text).sub(f"${{{name}}}", moved_to)
        return reply._replace(body=_without_secrets(reply.body, secrets), moved_to=moved_to)

    def _body(self, params: Mapping[str, Any], secrets: Mapping[str, str]) -> bytes:
        def fill(text: str) -> Any:
            """A param on its own keeps its type."""
            alone = PLACEHOLDER.fullmatch(text)
            return param_at(params, alone["name"]) if alone and alone["name"] else _filled(text, params, secrets)

        return orjson.dumps(with_texts(self._source.body, fill))


def _filled(
    template: str, params: Mapping[str, Any], secrets: Mapping[str, str] | None, encode: Callable[[str], str] = str
) -> str:
    def filling(found: re.Match[str]) -> str:
        if found["secret"]:
            return found[0] if secrets is None else encode(secrets[found["secret"]])
        value = param_at(params, found["name"])
        return "" if value is None else encode(str(value))

    return PLACEHOLDER.sub(filling, template)


class _CalledSource(_LiveSource):
    def call(self, params: dict[str, Any]) -> Any:
        raise NotImplementedError

    def fetch(self, params: BaseModel, url: str, previous: Snapshot | None, send: Send, deadline: Deadline) -> Reply:
        secrets = self.secrets()
        try:
            result = in_background(lambda: self.call(_given(params))).result(deadline.left())
        except TimeoutError:
            raise TimedOutError("timed out") from None
        try:
            body = orjson.dumps(result, default=_as_json, option=orjson.OPT_NON_STR_KEYS)
        except TypeError as error:
            raise ProviderError(f"the result is not JSON data: {error}") from None
        if len(body) > MAX_REPLY_BYTES:
            raise OversizedError("the result is too large")
        return Reply(200, _without_secrets(body, secrets), {})


def _as_json(value: object) -> Any:
    if isinstance(value, Decimal):
        return orjson.Fragment(f"{value:f}") if value.is_finite() else None
    if isinstance(value, BaseModel):
        return value.model_dump()
    raise TypeError


class LambdaSource(_CalledSource):
    """The event is the params, and the reply is the data."""

    def address(self, params: Mapping[str, Any]) -> str:
        return self.definition.source.arn or ""

    def call(self, params: dict[str, Any]) -> Any:
        from tool_receipts.backends.aws.invoker import LambdaInvoker

        try:
            return LambdaInvoker("")(self.address(params), params)
        except InvokeError as error:
            raise ProviderError(str(error)) from None


class FunctionSource(_CalledSource):
    works_offline = True
    """What the user's own code contacts is its own affair."""

    def address(self, params: Mapping[str, Any]) -> str:
        return f"python:{self.definition.source.function}?{urlencode(params)}".removesuffix("?")

    @cached_property
    def _function(self) -> Function:
        project = self.tool.project
        module, _, name = (self.definition.source.function or "").partition(":")
        function: Function = project.functions.get(self.key) or getattr(load_module(module, project.folder), name)
        return validate_call(function)

    def call(self, params: dict[str, Any]) -> Any:
        function = self._function
        try:
            result = function(**params)
            if inspect.iscoroutine(result):
                import asyncio

                return asyncio.run(result)
        except Exception as error:
            # Its message may quote a secret or a record, so only where it happened is logged.
            frames = extract_tb(error.__traceback__)
            own = inspect.unwrap(function).__code__.co_filename
            frame = next((frame for frame in reversed(frames) if frame.filename == own), frames[-1])
            raise ProviderError(f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}") from None
        return result
