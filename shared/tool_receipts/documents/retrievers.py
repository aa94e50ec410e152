"""The ways to reach a document channel. `settings.documents` chooses one."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from tool_receipts.errors import SettingsError, describe
from tool_receipts.runtime import aws
from tool_receipts.runtime.deadline import Deadline, in_background
from tool_receipts.runtime.http import HttpError
from tool_receipts.runtime.invoker import InvokeError
from tool_receipts.runtime.ports import Retriever, RouterPorts
from tool_receipts.runtime.redirects import request_following
from tool_receipts.runtime.secrets import SecretError, reveal
from tool_receipts.schemas.documents import DocumentQuery, DocumentReply

EMBEDDED = "embedded"
_KNOWLEDGE_BASE_RESULTS = 3
_LONGEST_KNOWLEDGE_BASE_QUERY = 1_000


class ChannelError(Exception):
    """The channel gave no usable reply. The message is safe to log."""


class BadIndexError(ChannelError):
    """The embedded index is damaged or out of reach."""


class Adapter(NamedTuple):
    kind: str
    send: Callable[[DocumentQuery, Deadline], Any]

    def ask(self, query: DocumentQuery, deadline: Deadline) -> DocumentReply:
        try:
            reply = in_background(partial(self.send, query, deadline)).result(deadline.left())
        except (InvokeError, HttpError, SecretError, TimeoutError) as error:
            raise ChannelError(str(error) or "timed out") from None
        if self.kind == EMBEDDED and "error" in reply:
            raise (BadIndexError if reply.get("code") == "bad_index" else ChannelError)(reply["error"])
        try:
            return DocumentReply.model_validate(reply)
        except ValidationError as error:
            raise ChannelError(f"the reply breaks the contract: {describe(error)}") from None


def _invoke(ports: RouterPorts, function: str, query: DocumentQuery, _: Deadline) -> Any:
    return ports.invoker(function, query.model_dump(mode="json"))


def _call(retriever: Retriever, query: DocumentQuery, _: Deadline) -> Any:
    try:
        return retriever(query.model_dump(mode="json"))
    except Exception as error:
        # Its message could quote the question or a key.
        raise ChannelError(f"the retriever raised {type(error).__name__}") from error


def _post(ports: RouterPorts, url: str, query: DocumentQuery, deadline: Deadline) -> Any:
    headers = {"Content-Type": "application/json", "Accept": "application/json"}
    if key := ports.settings.documents_key:
        headers["Authorization"] = f"Bearer {reveal(key)}"
    body = query.model_dump_json().encode()
    reply = request_following(ports.http, "POST", url, deadline=deadline, headers=headers, body=body)
    if reply.status != 200:
        raise ChannelError(f"HTTP {reply.status}")
    try:
        return orjson.loads(reply.body)
    except orjson.JSONDecodeError:
        raise ChannelError("the reply is not JSON") from None


def _passage(result: dict[str, Any]) -> dict[str, Any]:
    """Only `content` is sure to be there. Each kind of location has one field, which names the source."""
    places = [place for place in result.get("location", {}).values() if isinstance(place, dict)]
    doc = str(next((value for place in places for value in place.values()), "") or "knowledge base")
    page = result.get("metadata", {}).get("x-amz-bedrock-kb-document-page-number")
    return {
        "doc": doc,
        "quote": result["content"]["text"],
        "page": int(page) if isinstance(page, int | float) else None,
        "url": doc if doc.startswith(("https://", "http://")) else None,
    }


def _retrieve(ports: RouterPorts, knowledge_base: str, query: DocumentQuery, _: Deadline) -> Any:
    if ports.settings.offline:
        raise ChannelError("offline")
    try:
        # No options are sent, since vector and managed knowledge bases take different ones.
        found = aws.client("bedrock-agent-runtime", timeout=ports.settings.documents_timeout).retrieve(
            knowledgeBaseId=knowledge_base, retrievalQuery={"text": query.question[:_LONGEST_KNOWLEDGE_BASE_QUERY]}
        )
    except aws.errors() as error:
        raise ChannelError(aws.error_code(error)) from None
    passages = [_passage(result) for result in found["retrievalResults"] if result["content"].get("text", "").strip()]
    return {"citations": passages[:1], "context": passages[1:_KNOWLEDGE_BASE_RESULTS]}


def adapter_for(ports: RouterPorts) -> Adapter | None:
    if callable(ports.documents):
        return Adapter("python", partial(_call, ports.documents))
    setting = ports.documents.strip()
    if setting == "none":
        return None
    if setting == EMBEDDED:
        return Adapter(EMBEDDED, partial(_invoke, ports, "documents"))
    if setting.startswith("arn:") and ":lambda:" in setting:
        return Adapter("lambda", partial(_invoke, ports, setting))
    if setting.startswith(("https://", "http://")):
        return Adapter("http", partial(_post, ports, setting))
    if setting.startswith("kb:"):
        return Adapter("knowledge_base", partial(_retrieve, ports, setting.removeprefix("kb:")))
    raise SettingsError("TOOL_RECEIPTS_DOCUMENTS must be none, embedded, a Lambda ARN, an http(s) URL or kb:<id>")
