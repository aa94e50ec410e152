import datetime as dt
import io
import json
import uuid

import pytest
from aws_lambda_powertools import Logger

from tool_receipts.backends.aws.log import JsonLog


@pytest.fixture
def service():
    """A new one for each test, since a Logger is set up once for its name."""
    return uuid.uuid4().hex


def test_a_users_own_logger_works_beside_ours():
    stream = io.StringIO()
    ours, theirs = JsonLog("shared", stream=stream), Logger(service="shared", stream=stream)
    theirs.append_keys(order=7)
    theirs.set_correlation_id("theirs")
    theirs.info("hello")
    ours.count("issued", "Receipts", by=(("tool", "stock"),))
    first, second = map(json.loads, stream.getvalue().splitlines())
    assert (first["message"], first["order"], first["correlation_id"]) == ("hello", 7, "theirs")
    assert (second["tool"], second["_aws"]["CloudWatchMetrics"][0]["Dimensions"]) == ("stock", [["tool"]])
    assert "order" not in second


def test_a_line_has_its_trace_and_its_time_and_no_empty_field(monkeypatch, service):
    monkeypatch.setenv("_X_AMZN_TRACE_ID", "Root=1-5759e988-bd862e3f;Parent=53995c3f;Sampled=1")
    JsonLog(service, stream=(stream := io.StringIO())).fault("the store failed", "StoreFailures", cause=None)
    line = json.loads(stream.getvalue())
    assert (line["level"], line["service"], line["xray_trace_id"]) == ("WARNING", service, "1-5759e988-bd862e3f")
    written = dt.datetime.strptime(line["timestamp"], "%Y-%m-%d %H:%M:%S,%f%z")
    assert written.timestamp() == pytest.approx(line["_aws"]["Timestamp"] / 1000, abs=60)
    assert "cause" not in line


@pytest.mark.parametrize(
    ("settings", "levels"),
    [
        ({}, ["INFO", "WARNING"]),
        ({"POWERTOOLS_LOG_LEVEL": "warning"}, ["WARNING"]),
        ({"POWERTOOLS_LOG_LEVEL": "INFO", "AWS_LAMBDA_LOG_LEVEL": "FATAL"}, []),
    ],
)
@pytest.mark.filterwarnings("ignore:Current log level")
def test_lambdas_log_level_comes_before_powertools(monkeypatch, service, settings, levels):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    log = JsonLog(service, stream=(stream := io.StringIO()))
    log.count("answered", "Answers")
    log.fault("the store failed", "StoreFailures")
    assert [json.loads(line)["level"] for line in stream.getvalue().splitlines()] == levels


def test_an_event_is_the_line_that_powertools_own_formatter_writes(service):
    stream = io.StringIO()
    JsonLog(service, stream=stream).fault("a tool failed", "ToolFailures", cause="slow")
    Logger(service, stream=stream, location=None).warning("a tool failed", cause="slow", ToolFailures=[1.0])
    ours, theirs = (json.loads(line) | {"timestamp": "", "_aws": ""} for line in stream.getvalue().splitlines())
    assert ours == theirs
