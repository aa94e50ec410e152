"""What newer and other models refuse is not sent."""

import json
from types import SimpleNamespace

import pytest

from tests.support.gateway import reply
from tool_receipts.runtime import aws
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.llm import Bedrock, OpenAiCompatible

SCHEMA = {"type": "object", "properties": {"a": {"type": "integer"}}, "required": ["a"], "additionalProperties": False}


def ask_bedrock(monkeypatch, block):
    sent = {}

    def converse(**request):
        sent.update(request)
        return {"output": {"message": {"content": [{"reasoningContent": {}}, block]}}}

    monkeypatch.setattr(aws, "client", lambda *_, **__: SimpleNamespace(converse=converse))
    return Bedrock("model").json("system", "user", SCHEMA, deadline=Deadline.within(20)), sent


@pytest.mark.parametrize("refused", ["temperature", "toolChoice", "additionalProperties"])
def test_bedrock_is_sent_no_temperature_no_forced_tool_and_a_plain_schema(monkeypatch, refused):
    given, sent = ask_bedrock(monkeypatch, {"toolUse": {"input": {"a": 1}}})
    assert given == {"a": 1}
    assert refused not in json.dumps(sent)


def test_a_bedrock_model_that_uses_no_tool_may_reply_in_text(monkeypatch):
    assert ask_bedrock(monkeypatch, {"text": '{"a": 1}'})[0] == {"a": 1}


def test_a_reasoning_model_is_asked_again_in_its_own_way_and_from_then_on():
    sent = []

    def request(*_, body, **__):
        sent.append(json.loads(body))
        if "max_tokens" in sent[-1] or "temperature" in sent[-1]:
            return reply({"error": {"param": "max_tokens", "code": "unsupported_parameter"}}, 400)
        return reply({"choices": [{"message": {"content": '{"a": 1}'}}]})

    model = OpenAiCompatible(SimpleNamespace(request=request), "https://models.example/v1", "model", None)
    assert [model.json("system", "user", SCHEMA, deadline=Deadline.within(20)) for _ in range(2)] == [{"a": 1}] * 2
    assert ["max_completion_tokens" in each for each in sent] == [False, True, True]
    assert sent[-1]["response_format"]["type"] == "json_schema"
