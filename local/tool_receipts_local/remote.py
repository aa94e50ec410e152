"""A deployed stack's HTTP API, with each request signed."""

import os
import re
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson

from tool_receipts.errors import RequestError
from tool_receipts.runtime import aws
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import MAX_REPLY_BYTES, HttpError, Reply, Urllib3Http
from tool_receipts.runtime.redirects import request_following
from tool_receipts.schemas.parsing import parse_json
from tool_receipts.schemas.settings import Settings

if TYPE_CHECKING:
    import boto3

_SECONDS = 30
_SECURE_URL = re.compile(r"https://|http://(127\.0\.0\.1|localhost|\[::1\])(:\d+)?(/|$)")


class Remote:
    """Sends TOOL_RECEIPTS_REMOTE_TOKEN as a bearer token if it is set, and otherwise signs with AWS credentials."""

    def __init__(self, url: str, settings: Settings) -> None:
        if not _SECURE_URL.match(url):
            raise RequestError("--remote takes the stack's ApiUrl output, which begins with https://")
        self._url = url.rstrip("/")
        self._http = Urllib3Http(settings)

    def send(self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] = {}) -> Reply:
        url = self._url + path
        headers = self._authorised(method, url, body, {"Content-Type": "application/json", **headers})
        try:
            return request_following(
                self._http, method, url, headers=headers, body=body, deadline=Deadline.within(_SECONDS)
            )
        except HttpError as error:
            raise RequestError(f"cannot reach {self._url}: {error}", code="unavailable", http_status=502) from None

    def content(self, method: str, path: str, body: bytes = b"") -> bytes:
        reply = self.send(method, path, body)
        if reply.status == 200:
            return reply.body
        try:
            said = orjson.loads(reply.body)
            # API Gateway's own refusals have only a message.
            cause, code = said.get("error") or said["message"], said.get("code", "remote")
        except (ValueError, KeyError, AttributeError):
            cause, code = "the reply is not from tool-receipts", "remote"
        raise RequestError(f"{cause} (HTTP {reply.status})", code=code, http_status=reply.status)

    def json(self, method: str, path: str, body: Any = None) -> Any:
        content = self.content(method, path, b"" if body is None else orjson.dumps(body))
        return parse_json(content, limit=MAX_REPLY_BYTES, name=f"the reply of {self._url}")

    @cached_property
    def _session(self) -> "boto3.Session":
        import boto3

        return boto3.Session()

    def _authorised(self, method: str, url: str, body: bytes, headers: dict[str, str]) -> dict[str, str]:
        if token := os.environ.get("TOOL_RECEIPTS_REMOTE_TOKEN"):
            return {**headers, "Authorization": f"Bearer {token}"}
        from botocore.auth import SigV4Auth
        from botocore.awsrequest import AWSRequest

        request = AWSRequest(method, url, headers, body)
        try:
            in_host = re.search(r"\.execute-api\.([a-z0-9-]+)\.", url)
            region, credentials = in_host[1] if in_host else self._session.region_name, self._session.get_credentials()
            if not (region and credentials):
                raise RequestError("--remote needs AWS credentials and a region, or TOOL_RECEIPTS_REMOTE_TOKEN")
            SigV4Auth(credentials.get_frozen_credentials(), "execute-api", region).add_auth(request)
        except aws.errors() as error:
            raise RequestError(f"cannot get AWS credentials: {error}") from None
        return dict(request.headers.items())
