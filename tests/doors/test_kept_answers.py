import csv
import datetime as dt
import io
import json
import uuid

import pytest
from cfnlint.decode import cfn_yaml

from tests.support.aws import patient_client
from tests.support.events import http_api, outcome
from tool_receipts import RequestError, tool
from tool_receipts.backends.aws.shelf import DynamoShelf
from tool_receipts.execution.archive import stored_snapshot
from tool_receipts.execution.kept_answers import KeptAnswers
from tool_receipts.execution.records import unpack
from tool_receipts_local.erasure import erase_receipts

PRICE, CAP = "铜的现货价是多少", "上海住宿标准是多少"


def send(world, *request):
    return outcome(world.router(http_api(*request), None))


def test_nothing_is_kept_unasked(world):
    world.ask(PRICE)
    assert not (world.home / "answers.sqlite3").exists()


def test_a_kept_answer_comes_back_for_the_retention_period(world):
    answer = world.ask(PRICE)
    kept = send(world, "POST", "/answers", answer)[1]
    assert send(world, "POST", "/answers", answer)[1] == kept != send(world, "POST", "/answers", world.ask(PRICE))[1]
    world.advance(days=399)
    assert send(world, "GET", f"/answers/{kept['id']}") == (200, answer)
    world.advance(days=1)
    assert send(world, "GET", f"/answers/{kept['id']}")[0] == 404


def test_only_an_answer_that_verifies_is_kept(world):
    answer = world.ask(PRICE)
    for refused in (answer | {"answer": "1"}, answer["tool_receipts"][0], world.app.attest("hi").model_dump(), []):
        assert send(world, "POST", "/answers", refused)[0] == 400


def test_a_shelf_that_fails_does_not_fail_the_answer(world, caplog):
    world.restart(keep_answers=True)
    (world.home / "answers.sqlite3").mkdir(parents=True)
    assert world.ask(PRICE)["status"] == "answered"
    assert "could not be kept" in caplog.text


@pytest.fixture(params=["sqlite", "dynamodb"])
def shelf(request, world):
    if request.param == "sqlite":
        return world.app.backend.shelf
    request.getfixturevalue("moto")
    resources = cfn_yaml.load(str(request.config.rootpath / "template.yaml"))["Resources"]
    name, table = f"answers-{uuid.uuid4()}", resources["AnswersTable"]["Properties"]
    shape = {key: table[key] for key in ("BillingMode", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes")}
    patient_client("dynamodb").create_table(TableName=name, **json.loads(json.dumps(shape)))
    return DynamoShelf(name, timeout=60)


def test_the_log_is_by_user_and_by_date_and_one_user_can_be_forgotten(world, shelf):
    kept, start, ids = KeptAnswers(shelf, lambda: world.now, 400), world.now, []
    for user in ["ann", "bob", None] * 20:
        ids.append(kept.keep(world.ask(PRICE, user=user)))
        world.advance(hours=1)

    def logged(**which):
        return [identifier for identifier, _ in kept.log(**which)]

    assert logged() == ids
    assert logged(user="bob", since=start + dt.timedelta(hours=4)) == ids[4::3]
    assert (kept.forget("ann"), logged(user="ann"), len(logged())) == (20, [], 40)
    with pytest.raises(RequestError):
        kept.get(ids[0])


def test_the_command_prints_a_table_that_is_safe_in_a_spreadsheet(run, configured, monkeypatch, tmp_path):
    monkeypatch.setenv("TOOL_RECEIPTS_KEEP_ANSWERS", "1")
    run("ask", CAP, "--user", "ann")
    run("ask", "=1+cell", "--user", "@someone", "--session", " -s")
    first, second = csv.DictReader(io.StringIO(run("log", "--csv")[1].removeprefix("\ufeff")))
    assert (first["question"], first["status"], len(first["receipts"])) == (CAP, "answered", 64)
    assert (second["question"], second["user"], second["session"]) == ("'=1+cell", "'@someone", "' -s")
    assert json.loads(run("log", "--user", "ann", "--since", "2020-01-01")[1])["request"]["query"] == CAP
    assert run("log", "--delete")[0] == 2
    assert run("log", "--user", "@someone", "--delete")[1] == "Answers deleted: 1\nReceipts deleted: 0\n"
    assert not any(b"@someone" in file.read_bytes() for file in (tmp_path / "home").glob("answers.*"))


def test_deleting_a_user_takes_their_own_receipts_though_no_answer_was_kept(run, configured, monkeypatch, tmp_path):
    own, shared = (
        json.loads(run("ask", question, "--user", "alice", "--json")[1])["tool_receipts"][0]["id"]
        for question in ("我还有几天年假", CAP)
    )
    assert run("log", "--user", "alice", "--delete", "--receipts-table", "alone")[0] == 2
    assert run("log", "--user", "alice", "--delete")[1] == "Answers deleted: 0\nReceipts deleted: 1\n"
    assert [run("receipt", identifier)[0] for identifier in (own, shared)] == [2, 0]
    assert not any(b"alice" in file.read_bytes() for file in (tmp_path / "home").glob("store.*"))


def test_erasing_takes_a_reply_that_got_no_receipt(world, table):
    @tool(ttl="1m", source="HR", examples=["my badge"], params={"who": {"from": "user"}})
    def badge(who: str):
        """The asker's badge."""
        return {"holder": who}

    world.restart(table=table, tools=[badge])
    (world.home / "keys").mkdir(parents=True, exist_ok=True)
    (world.home / "keys/receipt.pem").write_text("damaged")
    assert world.app.ask("my badge", user="ann").status == "unavailable"
    assert "ann" in repr([unpack(body) for _, body in table.items()])
    erase_receipts(table, "ann")
    assert "ann" not in repr([unpack(body) for _, body in table.items()])


def test_erasing_leaves_no_copy_of_a_users_data_and_all_of_anothers(world, table):
    salaries = {"ann": 5_100, "bob": 5_100}

    @tool(ttl="1m", source="HR", examples=["my salary"], params={"who": {"from": "user"}})
    def salary(who: str):
        """The asker's salary."""
        return {"monthly": salaries[who]}

    world.restart(table=table, tools=[salary])
    _, bobs = (world.ask("my salary", user=user)["tool_receipts"][0] for user in salaries)
    salaries["ann"] = 6_200
    world.advance(minutes=2)
    world.ask("my salary", user="ann")
    assert [erase_receipts(table, "ann") for _ in range(2)] == [2, 0]
    stored = repr([(key, unpack(body)) for key, body in table.items()])
    assert ("ann" in stored, ":6200" in stored) == (False, False)
    assert stored_snapshot(world.app.ports, bobs["id"]) == b'{"monthly":5100}'
