import datetime as dt
import io
import json

import pytest
from aws_lambda_powertools import Logger

from tool_receipts.backends.aws.log import JsonLog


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


def test_a_line_has_its_trace_and_its_time_and_no_empty_field(monkeypatch):
    monkeypatch.setenv("_X_AMZN_TRACE_ID", "Root=1-5759e988-bd862e3f;Parent=53995c3f;Sampled=1")
    JsonLog("router", stream=(stream := io.StringIO())).fault("the store failed", "StoreFailures", cause=None)
    line = json.loads(stream.getvalue())
    assert (line["level"], line["service"], line["xray_trace_id"]) == ("WARNING", "router", "1-5759e988-bd862e3f")
    assert int(dt.datetime.fromisoformat(line["timestamp"]).timestamp() * 1000) == line["_aws"]["Timestamp"]
    assert "cause" not in line


@pytest.mark.parametrize(
    ("settings", "levels"),
    [
        ({}, ["INFO", "WARNING"]),
        ({"POWERTOOLS_LOG_LEVEL": "warning"}, ["WARNING"]),
        ({"POWERTOOLS_LOG_LEVEL": "INFO", "AWS_LAMBDA_LOG_LEVEL": "FATAL"}, []),
    ],
)
def test_lambdas_log_level_comes_before_powertools(monkeypatch, settings, levels):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    log = JsonLog("router", stream=(stream := io.StringIO()))
    log.count("answered", "Answers")
    log.fault("the store failed", "StoreFailures")
    assert [json.loads(line)["level"] for line in stream.getvalue().splitlines()] == levels
