"""The `index` command, and `verify --documents`."""

import errno
import json
import os
import shutil
import sys
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from botocore.awsrequest import AWSHTTPConnection

from tests.support.aws import patient_client
from tool_receipts.evidence.verifying import VerificationError
from tool_receipts_local.cli import main
from tool_receipts_local.indexing import builder, extracts
from tool_receipts_local.indexing.checking import Documents

RELEASED = Path(__file__).parents[2] / "compatibility/0.1.0"
DRILLS, PARKING = "How often are fire drills held?", "Where is visitor parking?"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TOOL_RECEIPTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TOOL_RECEIPTS_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)
    for folder, text in {"a": "Fire drills are held twice a year.", "b": "Visitor parking is behind the yard."}.items():
        Path(folder).mkdir()
        Path(folder, "notes.md").write_text(text)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tool-receipts", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    run.answered = lambda *questions: ["Cited from" in run("ask", question)[1] for question in questions]
    run.listed = lambda: [Path(line.split("\t")[0]).name for line in run("index", "--list")[1].splitlines()]
    return run


def test_folders_are_added_listed_removed_and_replaced(run):
    run("index", "a")
    run("index", "b")
    assert (run.listed(), run.answered(DRILLS, PARKING)) == (["a", "b"], [True, True])
    shutil.move("a", "moved")
    assert run("index", "--remove", "a")[0] == 0
    assert run.answered(DRILLS, PARKING) == [False, True]
    assert len(list(Path("home/index/versions").iterdir())) == 1
    assert "not one of the indexed folders" in run("index", "--remove", "a")[1]
    run("index", "moved", "--replace")
    assert (run.listed(), run.answered(DRILLS, PARKING)) == (["moved"], [True, False])
    run("index", "--remove", "moved")
    assert run.answered(DRILLS) == [False]


def test_a_folder_within_another_is_indexed_once(run):
    shutil.move("b", "a/b")
    for folder in ("a/b", "a", "a/b"):
        run("index", folder)
    assert run.listed() == ["a"]


def test_a_hidden_folder_stays_when_the_one_around_it_is_indexed(run):
    shutil.move("b", "a/.b")
    for folder in ("a/.b", "a"):
        run("index", folder)
    assert run.answered(DRILLS, PARKING) == [True, True]


def test_a_changed_reader_reads_every_folder_again(run, monkeypatch):
    run("index", "a")
    run("index", "b")
    assert "(0 read, 1 unchanged" in run("index", "b")[1]
    for module in (builder, extracts):
        monkeypatch.setattr(module, "RECIPE", "later")
    assert "(2 read, 0 unchanged" in run("index", "b")[1]


def test_what_the_first_release_indexed_is_kept_until_its_folder_is_read_again(run):
    shutil.unpack_archive(RELEASED / "home.zip", "home")
    answers = map(json.loads, (RELEASED / "answers.jsonl").read_text("utf-8").splitlines())
    cited = next(answer for answer in answers if answer["citations"] and not answer["tool_receipts"])
    assert "0.1.0 indexed are kept" in run("index", "a")[1]
    assert cited["citations"][0]["doc"] in run("ask", cited["request"]["query"])[1]
    Path("b", cited["citations"][0]["doc"]).write_text("Now it says something else.")
    assert "replaces what version 0.1.0 indexed" in run("index", "b")[1]
    assert run.listed() == ["a", "b"]


def test_linked_and_unreadable_subfolders_are_read_or_named(run, monkeypatch):
    for name, target in {"linked": "../b", "loop": ".", "broken": "nowhere"}.items():
        Path("a", name).symlink_to(target)
    Path("a/locked").mkdir()
    listing = Path.iterdir

    def refusing(path):
        """Permissions do not stop root, who may be running the tests."""
        if path.name == "locked":
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return listing(path)

    monkeypatch.setattr(Path, "iterdir", refusing)
    said = run("index", "a")[1]
    assert all(part in said for part in ("locked: permission denied", "broken: it is a broken link", "loop: it links"))
    assert "linked/notes.md" in run("ask", PARKING)[1]


def test_the_index_is_private_even_if_it_was_not(run):
    shutil.unpack_archive(RELEASED / "home.zip", "home")
    run("index", "a")
    index = Path("home/index")
    assert [path for path in (index, *index.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_a_full_disk_is_an_error_and_loses_nothing(run, monkeypatch):
    run("index", "a")
    Path("a/more.md").write_text("Lunch is at noon.")

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(extracts, "write_whole", full)
        code, said = run("index", "a")
    assert (code, "cannot write the index" in said, "No space left" in said) == (2, True, True)
    assert run.answered(DRILLS) == [True]


def test_nothing_is_published_offline(run):
    code, said = run("index", "a", "--publish", "--bucket", "indexes")
    assert (code, "TOOL_RECEIPTS_OFFLINE" in said) == (2, True)


def test_publishing_outlasts_a_busy_bucket(run, monkeypatch):
    paths = []

    class Bucket(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_PUT(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            paths.append(self.path)
            self.send_response_only(503 if len(paths) == 1 else 200)
            self.send_header("Content-Length", "0")
            self.send_header("Connection", "close")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Bucket) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("AWS_ENDPOINT_URL_S3", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("TOOL_RECEIPTS_OFFLINE")
        monkeypatch.setattr(time, "sleep", lambda _: None)
        code, _ = run("index", "a", "--publish", "--bucket", "indexes")
        server.shutdown()
    assert (code, [Path(path).suffix for path in paths]) == (0, [".zip", ".zip", ".json"])


@pytest.fixture
def bucket(run, moto, monkeypatch):
    monkeypatch.delenv("TOOL_RECEIPTS_OFFLINE")
    name = f"indexes-{uuid.uuid4()}"
    patient_client("s3").create_bucket(Bucket=name)
    return name


def test_publishing_waits_a_minute_on_an_upload_that_stalls(run, bucket, monkeypatch):
    waits, send = set(), AWSHTTPConnection.send

    def sending(connection, data):
        send(connection, data)
        waits.add(connection.sock.gettimeout())

    monkeypatch.setattr(AWSHTTPConnection, "send", sending)
    assert run("index", "a", "--publish", "--bucket", bucket)[0] == 0
    assert waits == {60}


def test_publishing_takes_earlier_versions_out_of_the_bucket(run, bucket):
    s3 = patient_client("s3")
    s3.put_object(Bucket=bucket, Key="index/backup.zip")
    for folder in ("a", "b"):
        run("index", folder, "--replace", "--publish", "--bucket", bucket)
    version = json.loads(Path("home/index/current.json").read_bytes())["version"]
    keys = {each["Key"] for each in s3.list_objects_v2(Bucket=bucket)["Contents"]}
    assert keys == {"index/backup.zip", "index/current.json", f"index/{version}.zip"}


def test_quotes_are_checked_against_their_files(run):
    run("index", "a")
    Path("answer.json").write_text(run("ask", DRILLS, "--json")[1].partition("\n}")[0] + "}")
    code, said = run("verify", "answer.json", "--documents", "b", "--documents", "a")
    assert (code, "quotes in their files: 1" in said) == (0, True)
    assert "SHA-256 differs" in run("verify", "answer.json", "--documents", "b")[1]
    code, said = run("verify", "answer.json", "--documents", "home")
    assert (code, "is not in home" in said) == (1, True)


@pytest.mark.parametrize(("doc", "cause"), [("notes.md", "does not have the quote"), ("../b/notes.md", "is not in")])
def test_a_citation_without_a_digest_needs_its_quote_within_the_folder(run, doc, cause):
    with pytest.raises(VerificationError, match=cause):
        Documents([Path("a")]).check([{"doc": doc, "quote": "Visitor parking"}])
