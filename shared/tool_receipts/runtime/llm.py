"""One completion from Bedrock Converse or an OpenAI-compatible endpoint, bounded in time."""

import json
from dataclasses import dataclass, field
from typing import Any, Protocol

from tool_receipts.errors import SettingsError
from tool_receipts.runtime import aws
from tool_receipts.runtime.deadline import Deadline, in_background
from tool_receipts.runtime.http import Http, HttpError
from tool_receipts.runtime.redirects import request_following
from tool_receipts.runtime.secrets import SecretError, reveal
from tool_receipts.schemas.settings import PREFIX, Settings

Schema = dict[str, Any]

_MOST_TOKENS = 512
_MOST_TOKENS_WITH_REASONING = 4_096
_TUNED = {"temperature": 0, "max_tokens": _MOST_TOKENS}
_FOR_REASONING_MODELS = {"max_completion_tokens": _MOST_TOKENS_WITH_REASONING}
_REFUSED = (400, 422)
_BEDROCK_SECONDS = 20.0
_REPLY_TOOL = "reply"
_UNREADABLE = (LookupError, TypeError, ValueError, RecursionError)


class LlmError(Exception):
    """No usable reply came. The message holds neither the prompt nor the reply."""


class Llm(Protocol):
    def text(self, system: str, user: str, *, deadline: Deadline) -> str: ...

    def json(self, system: str, user: str, schema: Schema, *, deadline: Deadline) -> Any:
        """The model is asked to follow the schema. The caller must still check what it says."""


@dataclass(frozen=True)
class Bedrock:
    model: str
    offline: bool = False

    def text(self, system: str, user: str, *, deadline: Deadline) -> str:
        blocks = self._converse(system, user, deadline)
        if "text" not in blocks:
            raise LlmError("unreadable reply")
        return str(blocks["text"])

    def json(self, system: str, user: str, schema: Schema, *, deadline: Deadline) -> Any:
        """The tool is asked for in words, since some models refuse to be forced. Nova takes only these keywords."""
        plain = {keyword: schema[keyword] for keyword in ("type", "properties", "required") if keyword in schema}
        tool = {"toolSpec": {"name": _REPLY_TOOL, "description": "Gives the reply.", "inputSchema": {"json": plain}}}
        system = f"{system}\nAlways reply by calling the tool `{_REPLY_TOOL}`."
        blocks = self._converse(system, user, deadline, toolConfig={"tools": [tool]})
        try:
            return blocks["toolUse"]["input"] if "toolUse" in blocks else json.loads(blocks["text"])
        except _UNREADABLE:
            raise LlmError("unreadable reply") from None

    def _converse(self, system: str, user: str, deadline: Deadline, **options: Any) -> dict[str, Any]:
        """The first content block of each kind. No temperature is sent, since the newer models refuse any."""
        if self.offline:
            raise LlmError("offline")
        request = {
            "modelId": self.model,
            "system": [{"text": system}],
            "messages": [{"role": "user", "content": [{"text": user}]}],
            "inferenceConfig": {"maxTokens": _MOST_TOKENS_WITH_REASONING},
            **options,
        }
        try:
            sending = in_background(lambda: aws.client("bedrock-runtime", timeout=_BEDROCK_SECONDS).converse(**request))
            content = sending.result(deadline.left())["output"]["message"]["content"]
            return {key: value for part in reversed(content) for key, value in part.items()}
        except TimeoutError:
            raise LlmError("timed out") from None
        except aws.errors() as error:
            raise LlmError(aws.error_code(error)) from None
        except _UNREADABLE:
            raise LlmError("unreadable reply") from None


@dataclass
class OpenAiCompatible:
    http: Http
    url: str
    model: str
    key: str | None = field(repr=False)
    _limits: dict[str, int] = field(default_factory=_TUNED.copy)

    def text(self, system: str, user: str, *, deadline: Deadline) -> str:
        return self._content(*self._post(system, user, deadline))

    def json(self, system: str, user: str, schema: Schema, *, deadline: Deadline) -> Any:
        system = f"{system}\nReply with JSON that follows this schema: {json.dumps(schema)}"
        strict = {"type": "json_schema", "json_schema": {"name": _REPLY_TOOL, "schema": schema, "strict": True}}
        status, body = self._post(system, user, deadline, response_format=strict)
        if status in _REFUSED:
            # Some providers take only the older form, which promises JSON but no schema.
            status, body = self._post(system, user, deadline, response_format={"type": "json_object"})
        try:
            return json.loads(self._content(status, body))
        except _UNREADABLE:
            raise LlmError("unreadable reply") from None

    def _post(self, system: str, user: str, deadline: Deadline, **options: Any) -> tuple[int, bytes]:
        status, body = self._send(system, user, deadline, self._limits | options)
        if status in _REFUSED and self._limits == _TUNED and any(name.encode() in body for name in _TUNED):
            # Reasoning models refuse both fields by name. Once told, we stop sending them.
            self._limits = _FOR_REASONING_MODELS
            return self._send(system, user, deadline, self._limits | options)
        return status, body

    def _send(self, system: str, user: str, deadline: Deadline, options: dict[str, Any]) -> tuple[int, bytes]:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        request = {"model": self.model, "messages": messages, **options}
        url = self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        headers = {"Content-Type": "application/json"}
        try:
            if self.key:
                headers["Authorization"] = f"Bearer {reveal(self.key)}"
            reply = request_following(
                self.http, "POST", url, deadline=deadline, headers=headers, body=json.dumps(request).encode()
            )
        except (HttpError, SecretError) as error:
            raise LlmError(str(error)) from None
        return reply.status, reply.body

    @staticmethod
    def _content(status: int, body: bytes) -> str:
        if status != 200:
            raise LlmError(f"HTTP {status}")
        try:
            content = json.loads(body)["choices"][0]["message"]["content"]
        except _UNREADABLE:
            content = None
        if not isinstance(content, str):
            raise LlmError("unreadable reply")
        return content


def llm_from(settings: Settings, http: Http) -> Llm | None:
    """None when the LLM is off."""
    if settings.llm == "off":
        return None
    if not settings.llm_model:
        raise SettingsError(f"{PREFIX}LLM={settings.llm} needs {PREFIX}LLM_MODEL")
    if settings.llm == "bedrock":
        return Bedrock(settings.llm_model, settings.offline)
    if not settings.llm_url:
        raise SettingsError(f"{PREFIX}LLM=openai needs {PREFIX}LLM_URL, such as https://host/v1")
    return OpenAiCompatible(http, settings.llm_url, settings.llm_model, None if settings.offline else settings.llm_key)
