"""The user's own RAG, behind each adapter."""

import json
from unittest.mock import ANY

import pytest
from botocore.stub import Stubber

from tests.support.gateway import down, reply
from tool_receipts.compose import notices
from tool_receipts.runtime import aws
from tool_receipts.runtime.invoker import InvokeError

ARN = "arn:aws:lambda:us-east-1:123456789012:function:my-rag"
QUESTION = "年报里公司的主要产品是什么"
CITATION = {
    "doc": "wiki/产品",
    "quote": "公司生产2种仪器，2025年营业收入12.5亿元。",
    "url": "https://wiki.test/p",
    "score": 0.9,
}


def test_their_answer_and_citation_pass_through_marked_as_theirs(over_http):
    world = over_http(reply({"answer": "主要是2种仪器。", "citations": [CITATION]}))
    answer = world.ask(QUESTION)
    assert answer["answer"] == "主要是2种仪器。\n出处（由外部检索服务提供）：wiki/产品"
    kept = {name: CITATION[name] for name in ("doc", "quote", "url")}
    assert answer["citations"] == [{**kept, "start": 0, "end": len(CITATION["quote"]), "channel": "http"}]
    assert (world.gateway.requests[0].method, world.gateway.requests[0].headers["authorization"]) == (
        "POST",
        "Bearer sesame",
    )


def test_their_figure_with_no_evidence_gives_way_to_the_quotation(over_http):
    answer = over_http(reply({"answer": "有9种仪器。", "citations": [CITATION]})).ask(QUESTION)
    assert answer["answer"].startswith(f"“{CITATION['quote']}”")


@pytest.mark.parametrize("figure", ["$5", "€5 million", "5%", "-$5 million"])
def test_their_figure_needs_the_quotes_sign_scale_and_unit(over_http, figure):
    quote, said = "The budget is $5 million.", f"The budget is {figure}."
    world = over_http(reply({"answer": said, "citations": [{"doc": "plan", "quote": quote}]}))
    assert world.ask("What does the plan say about the budget?")["answer"].startswith(f"“{quote}”")


@pytest.mark.parametrize(
    "served",
    [
        down,
        reply("", 500),
        reply("<html>"),
        reply([]),
        reply({"error": "busy"}),
        reply({"citations": [{"doc": "a"}]}),
        reply({"citations": [{**CITATION, "figure": {"value": "99", "printed": "99"}}]}),
    ],
)
def test_a_failure_is_unavailable(over_http, served):
    answer = over_http(served).ask(QUESTION)
    assert (answer["status"], answer["answer"]) == ("unavailable", notices.MESSAGES.unavailable.zh)


@pytest.mark.parametrize(
    "body", [{"status": "not_found"}, {"citations": []}, {"answer": "大概是仪器", "citations": []}]
)
def test_no_citation_is_not_found(over_http, body):
    assert over_http(reply(body)).ask(QUESTION)["answer"] == notices.MESSAGES.not_found.zh


def test_a_lambda_gets_the_contracts_query(world):
    events = []

    def invoke(function, event):
        events.append((function, event))
        if len(events) > 1:
            raise InvokeError("the function failed")
        return {"citations": [CITATION]}

    world.restart(documents=ARN)
    world.app.invoke = invoke
    assert world.ask(QUESTION, history=["你好"], user="ann")["citations"][0]["channel"] == "lambda"
    sent = {
        "format": 1,
        "question": QUESTION,
        "history": ["你好"],
        "route": "text",
        "lang": "zh",
        "today": "2027-01-05",
    }
    assert events == [(ARN, {**sent, "wants_context": False, "user": "ann", "session": None, "correlation_id": ANY})]
    assert world.ask(QUESTION)["status"] == "unavailable"


def test_a_knowledge_base(world):
    world.restart(documents="kb:ABCDEFGHIJ")
    result = {
        "content": {"text": CITATION["quote"]},
        "location": {"type": "S3", "s3Location": {"uri": "s3://docs/report.pdf"}},
        "metadata": {"x-amz-bedrock-kb-document-page-number": 7.0},
    }
    with Stubber(aws.client("bedrock-agent-runtime", timeout=world.app.settings.documents_timeout)) as stub:
        wanted = {"knowledgeBaseId": "ABCDEFGHIJ", "retrievalQuery": {"text": QUESTION}}
        for results in ([result], [{"content": result["content"]}], []):
            stub.add_response("retrieve", {"retrievalResults": results}, wanted)
        stub.add_client_error("retrieve", "ThrottlingException")
        located, bare, empty, failed = (world.ask(QUESTION) for _ in range(4))
    citation = located["citations"][0]
    assert (citation["doc"], citation["page"], citation["channel"]) == ("s3://docs/report.pdf", 7, "knowledge_base")
    assert [each["status"] for each in (bare, empty, failed)] == ["answered", "not_found", "unavailable"]


def test_with_no_channel_the_route_says_where_to_look(world):
    world.restart(documents="none")
    answer = world.ask(QUESTION)
    assert (answer["status"], answer["plan"]["route"], world.invoked) == ("not_found", "text", [])


def test_an_index_in_another_format_is_unavailable(library):
    world = library({"a.md": "公司的主要产品是仪器。"})
    (world.index / "current.json").write_text(json.dumps({"format": 99, "version": "a"}))
    assert world.ask(QUESTION)["status"] == "unavailable"


def test_an_answer_that_is_replaced_says_so(over_http):
    answer = over_http(reply({"answer": "有9种仪器。", "citations": [CITATION]})).ask(QUESTION)
    assert "改为直接引用原文" in answer["answer"]


def test_their_assumption_is_kept_only_if_the_quotes_bear_out_its_figures(over_http):
    served = {"citations": [CITATION], "assumptions": ["按2种仪器计。", "净利润按9,999万元计。"]}
    answer = over_http(reply(served)).ask(QUESTION)
    assert "9,999" not in json.dumps(answer)
    assert (answer["status"], answer["assumptions"][0]) == ("partial", "按2种仪器计。")


@pytest.mark.parametrize(
    ("question", "choices", "shown"),
    [
        ("您指2024年还是2025年？", [], "您指2024年还是2025年？"),
        ("您指售价9,999元的那款吗？", [], "资料中有不止一处符合，请把问题说得更具体一些。"),
        ("哪一款？", ["台式", "售价9,999元的"], "哪一款？台式"),
    ],
)
def test_their_question_back_may_assert_no_figure(over_http, question, choices, shown):
    answer = over_http(reply({"status": "clarify", "answer": question, "choices": choices})).ask(QUESTION)
    assert (answer["status"], answer["answer"]) == ("clarify", shown)
