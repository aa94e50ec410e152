import json
from unittest.mock import patch

import openai
import pytest
import urllib3

from tests.support.assistant import WORDS
from tests.support.events import http_api, outcome
from tool_receipts.understanding import Reader

PRICE = "铜的现货价是多少"
POLICY = "How do I claim travel expenses?"
PATH = "/v1/chat/completions"


def user(content):
    return {"role": "user", "content": content}


def system(content):
    return {"role": "system", "content": content}


@pytest.fixture
def connect(world, serving):
    def connect(**settings):
        world.restart(bearer_token="ours", **settings)
        return openai.OpenAI(base_url=f"{serving(world.app)}/v1", api_key="ours", max_retries=0)

    return connect


@pytest.fixture
def post(world, assistant):
    world.restart(upstream=assistant.url)
    return lambda *messages, **fields: outcome(
        world.router(http_api("POST", PATH, {"messages": messages, **fields}), None)
    )


def test_the_official_client_gets_the_text_and_its_evidence(world, connect):
    client = connect()
    earlier = [system("Be kind."), user("x" * 5_000), *[user("hello")] * 12, user(PRICE), {"role": "assistant"}]
    latest = user([{"type": "text", "text": "那锌呢"}])
    reply = client.chat.completions.create(model="any", messages=[*earlier, latest], user="u-1")
    assert reply.choices[0].message.content == reply.evidence["answer"]
    assert (reply.evidence["request"]["user"], reply.evidence["tool_receipts"][0]["params"]["metal"]) == ("u-1", "zinc")
    assert world.app.verify(reply.evidence).valid
    assert [model.id for model in client.models.list()] == ["tool-receipts"]


def test_a_stream_ends_with_the_evidence(world, connect):
    options = {"stream": True, "stream_options": {"include_usage": True}}
    text, last, usage = connect().chat.completions.create(model="any", messages=[user(PRICE)], **options)
    assert (last.choices[0].finish_reason, usage.usage.total_tokens) == ("stop", 0)
    assert text.choices[0].delta.content == last.evidence["answer"]
    assert world.app.verify(last.evidence).valid


def test_errors_are_in_openais_form(connect):
    client = connect()
    with pytest.raises(openai.AuthenticationError) as refused:
        client.with_options(api_key="wrong").models.list()
    assert refused.value.code == "unauthorized"
    with pytest.raises(openai.BadRequestError, match="no upstream"):
        client.chat.completions.create(model="any", messages=[user(f"Write a title for: {PRICE}")])


@pytest.mark.parametrize(("key", "sent"), [("theirs", "Bearer theirs"), (None, None)])
def test_the_rest_goes_upstream_whole_and_without_the_callers_token(connect, assistant, key, sent):
    client = connect(upstream=assistant.url, upstream_key=key)
    body = json.dumps({"model": "theirs", "messages": [user(POLICY)], "seed": 2**60}, indent=3).encode()
    reply = urllib3.request(
        "POST", f"{client.base_url}chat/completions", body=body, headers={"Authorization": "Bearer ours"}
    )
    assert reply.json() == {"choices": [{"index": 0, "message": {"role": "assistant", "content": "".join(WORDS)}}]}
    ((path, headers, received),) = assistant.requests
    assert (path, headers["Authorization"], received) == (PATH, sent, body)
    assert [model.id for model in client.models.list()] == ["theirs"]


def test_an_upstream_stream_is_passed_on_as_it_arrives(connect, assistant):
    assistant.may_finish.clear()
    words = []
    for chunk in connect(upstream=assistant.url).chat.completions.create(
        model="m", messages=[user(POLICY)], stream=True
    ):
        words.append(chunk.choices[0].delta.content)
        assistant.may_finish.set()
    assert tuple(words) == WORDS


def test_a_stream_that_stalls_is_cut_and_not_ended_as_if_whole(connect, assistant):
    assistant.may_finish.clear()
    client = connect(upstream=assistant.url, upstream_timeout=0.5)
    with pytest.raises(Exception, match=r"(?i)incomplete|connection"):
        list(client.chat.completions.create(model="m", messages=[user(POLICY)], stream=True))


def test_deployed_a_stream_comes_whole_or_as_a_504(world, assistant):
    world.restart(upstream=assistant.url, upstream_timeout=1)
    world.app.backend.is_deployed = True
    event = http_api("POST", PATH, {"messages": [user(POLICY)], "stream": True})
    assert world.router(event, None)["body"].count("data: ") == len(WORDS) + 1
    assistant.may_finish.clear()
    assert world.router(event, None)["statusCode"] == 504


def test_the_upstreams_refusal_comes_back_and_its_absence_is_a_502(post, assistant):
    assistant.status = 429
    assert post(user(POLICY)) == (429, {"error": {"message": "slow down"}})
    assistant.close()
    assert post(user(POLICY))[0] == 502


@pytest.mark.parametrize(
    ("question", "status"),
    [
        (PRICE, "unavailable"),
        ("现货价是多少", "clarify"),
        ("铜、锌、镍、铝、锂、钨、钛、铬、钴的现货价", "unsupported"),
    ],
)
def test_what_a_tool_takes_never_falls_through(world, post, assistant, question, status):
    world.gateway.fail_all()
    assert (post(user(question))[1]["evidence"]["status"], assistant.requests) == (status, [])


@pytest.mark.parametrize(
    "messages",
    [
        [user("hello")],
        [user("What is Apple's share price right now?")],
        [user(f"### Task:\nName it in 3 words.\n<chat_history>\nUSER: {PRICE}\n</chat_history>")],
        [user(f"Label this.\nUser: {PRICE}\nAI: 很贵")],
        [user(f"用户：{PRICE}\n助手：很贵\n请概括")],
        [user(f"Generate 1-3 broad tags for: {PRICE}")],
        [user(f"请为下面的问题起一个标题：{PRICE}")],
        [user(json.dumps([{"role": "user", "content": PRICE}], ensure_ascii=False))],
        [system("You name things. Produce a short title for the user's conversation."), user(PRICE)],
        [system("你需要把用户的会话总结为十个字以内的标题。"), user(PRICE)],
        [user(PRICE), user("Summarise our conversation about the spot price of copper")],
        [user(PRICE), {"role": "tool", "content": "dear"}],
        [
            user(
                [{"type": "text", "text": PRICE}, {"type": "image_url", "image_url": {"url": "data:," + "A" * 200_000}}]
            )
        ],
        [user(PRICE + " " * 2_000)],
    ],
)
def test_what_is_no_live_question_belongs_upstream(post, assistant, messages):
    status, reply = post(*messages)
    assert (status, "evidence" in reply, len(assistant.requests)) == (200, False, 1)


@pytest.mark.parametrize(
    "messages",
    [
        [user("Give me the spot price of copper")],
        [user(f"用户：{PRICE}")],
        [system("You are Acme's chat assistant. Be brief. Give each section a title."), user(PRICE)],
        [user("Write a title for my essay"), {"role": "assistant", "content": "No."}, user(PRICE)],
    ],
)
def test_a_question_is_not_taken_for_a_background_prompt(post, messages):
    assert post(*messages, tools=[{"type": "function"}], tool_choice="auto")[1]["evidence"]["tool_receipts"]


@pytest.mark.parametrize(
    ("earlier", "latest", "is_ours"),
    [
        (PRICE, POLICY, False),
        (PRICE, "年假找谁审批", False),
        (PRICE, "那锌呢", True),
        (PRICE, "what about zinc?", True),
        ("现货价是多少", "铜", True),
        (POLICY, PRICE, True),
    ],
)
def test_a_chats_last_question_goes_upstream_unless_it_needs_a_tool(post, earlier, latest, is_ours):
    assert ("evidence" in post(user(earlier), {"role": "assistant"}, user(latest))[1]) == is_ours


def test_a_demand_for_json_belongs_upstream(post):
    assert "evidence" not in post(user(PRICE), response_format={"type": "json_object"})[1]


@pytest.mark.parametrize(
    "body", [[], {}, {"messages": []}, {"messages": [user(5)]}, {"messages": [user(PRICE)], "lang": "x"}]
)
def test_a_malformed_request_is_a_400(world, body):
    assert world.router(http_api("POST", PATH, body), None)["statusCode"] == 400


@pytest.mark.parametrize("theirs", [{"user": {"id": 7}}, {"style": "formal"}, {"session": 12}])
def test_the_upstreams_own_use_of_our_fields_is_refused_only_if_a_tool_takes_the_question(post, assistant, theirs):
    assert (post(user(POLICY), **theirs)[0], len(assistant.requests)) == (200, 1)
    assert (post(user(PRICE), **theirs)[0], len(assistant.requests)) == (400, 1)


def test_a_long_chain_of_follow_ups_keeps_its_first_question(post):
    _, reply = post(user(PRICE), *[user("那锌呢"), user("那铜呢")] * 7)
    assert reply["evidence"]["request"]["history"][0] == PRICE


@pytest.mark.parametrize(
    ("latest", "earlier_read"),
    [
        (POLICY, 0),
        ("Tell me what the handbook says about parental leave and how to apply for it.", 0),
        (PRICE, 1),
    ],
)
def test_a_chats_earlier_questions_are_read_only_as_far_as_they_can_matter(post, latest, earlier_read):
    with patch.object(Reader, "read", autospec=True, side_effect=Reader.read) as read:
        post(*[user("Who approves overtime?"), {"role": "assistant"}] * 9, user(latest))
    assert [call.args[1] for call in read.call_args_list] == [latest] + ["Who approves overtime?"] * earlier_read
