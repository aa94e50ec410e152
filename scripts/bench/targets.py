"""The speed targets. Built artifacts are called in process, which is how the baseline's figures are taken."""

import json
import statistics
import subprocess
from collections.abc import Iterator
from typing import Any, NamedTuple

from scripts.bench import workloads
from scripts.bench.cloud import COMMAND, LAYER, PYTHON, Cloud
from scripts.bench.measuring import children_cpu_ms
from tests.support.events import http_api

ROUNDS = 7


class Row(NamedTuple):
    measure: str
    figure: float
    unit: str
    target: float | None = None
    baseline: float | None = None
    """When there is one, the target is a ratio to it."""

    def line(self) -> str:
        judged = self.figure / self.baseline if self.baseline else self.figure
        ratio = f"{judged:.3f}" if self.baseline else ""
        verdict = "" if self.target is None else f"{self.target:g}" + ("" if judged <= self.target else " (missed)")
        return f"| {self.measure} | {self.figure:.3g} {self.unit} | {ratio} | {verdict} |"


def ask(question: str) -> dict[str, Any]:
    event: dict[str, Any] = http_api("POST", "/ask", {"query": question}, headers={"content-type": "application/json"})
    return event


def _one_round(cloud: Cloud, questions: dict[str, list[str]], calls: dict[str, Any]) -> dict[str, float]:
    """Every figure once, close together in time, so that a busy machine slows them all alike."""
    baseline = cloud.probe("baseline", ask("USD/CNY"), [ask("USD/CNY")] * 200)
    figures = {"warm": statistics.median(baseline["passes"][0]), "cold": baseline["cold"]}
    for tool, asked in questions.items():
        for door, events in (("HTTP", list(map(ask, asked))), ("direct", [{"query": query} for query in asked])):
            # A third of the questions warm the process up. The rest are then new to it, and so are read from the table.
            run = cloud.probe("router", events[0], events[::3] * 5, events[1::3] + events[2::3], events * 3)
            _, figures[f"{tool} {door} store"], figures[f"{tool} {door} memory"] = map(statistics.median, run["passes"])
            figures[f"{tool} {door} cold"] = run["cold"]
            figures["peak"] = max(figures.get("peak", 0), run["peak_mb"])
    for tool, call in calls.items():
        run = cloud.probe(tool, call | {"refresh": True})
        assert "receipt" in run["first"], run["first"]
        figures[f"{tool} cold"] = run["cold"]
    before = children_cpu_ms()
    command = [COMMAND, "ask", "明天上海下不下雨", "--refresh"]
    subprocess.run(command, env=cloud.env, stdout=subprocess.DEVNULL, check=True)
    return figures | {"command": children_cpu_ms() - before}


def _answer(cloud: Cloud, question: str) -> dict[str, Any]:
    answer: dict[str, Any] = cloud.lambdas.invoke("router", {"query": question})
    assert answer["status"] == "answered", (question, answer["answer"])
    return answer


def _fetches(cloud: Cloud, questions: list[str]) -> int:
    cloud.services.forget()
    cloud.lambdas.recycle("router")
    before = len(cloud.gateway.requests)
    for question in questions:
        _answer(cloud, question)
    return len(cloud.gateway.requests) - before


def _understanding(cloud: Cloud) -> dict[str, float]:
    script = "import json; from scripts.bench.understanding import measure; print(json.dumps(measure()))"
    figures: dict[str, float] = json.loads(subprocess.check_output([PYTHON, "-c", script], env=cloud.env))
    return figures


def rows(cloud: Cloud) -> Iterator[Row]:
    questions = workloads.usual()
    week = [f"{days}天后上海{asked}" for days in range(1, 8) for asked in ("天气", "下午下雨吗", "风大吗")]
    fetches = [_fetches(cloud, asked) for asked in (workloads.rates(1000), week)]
    answers = {tool: [_answer(cloud, question) for question in asked] for tool, asked in questions.items()}
    calls = {tool: {"params": answered[0]["plan"]["calls"][0]["params"]} for tool, answered in answers.items()}

    eight = workloads.larger()["eight calls"][0]
    _answer(cloud, eight)
    reads, invoked = cloud.services.reads, len(cloud.lambdas.invoked)
    cloud.probe("router", ask(eight))
    trips = cloud.services.reads - reads + len(cloud.lambdas.invoked) - invoked

    rounds = [_one_round(cloud, questions, calls) | _understanding(cloud) for _ in range(ROUNDS)]
    median = {name: statistics.median(figures[name] for figures in rounds) for name in rounds[0]}
    warm, cold = median["warm"], median["cold"]
    yield Row("Baseline, warm request", warm, "ms")
    yield Row("Baseline, cold start", cold, "ms")
    yield Row("Understanding, mean", median["mean_ms"], "ms", 0.12, warm)
    yield Row("Understanding, p99", median["p99_ms"], "ms", 0.6, warm)
    yield Row("Understanding, loading its tables", median["load_ms"], "ms", 40)
    for tier, label, target in (("memory", "receipt in memory", 0.33), ("store", "DynamoDB hit", 1.25)):
        for door in ("direct", "HTTP"):
            for tool in questions:
                yield Row(f"Answer, {label}: {tool}, {door} event", median[f"{tool} {door} {tier}"], "ms", target, warm)
    yield Row("Round trips and invokes for eight cached calls", trips, "", 1)
    for tool in questions:
        yield Row(f"Router's cold start: {tool}, HTTP event", median[f"{tool} HTTP cold"], "ms", 1, cold)
    for tool in questions:
        yield Row(f"Cold start of {tool}", median[f"{tool} cold"], "ms", 1, cold)
    yield Row("One-shot `tool-receipts ask`", median["command"], "ms", 1, cold)
    yield Row("Router's peak memory", median["peak"], "MB", 90)
    yield Row("Layer, unzipped", sum(file.stat().st_size for file in LAYER.rglob("*")) / 1e6, "MB", 90)
    yield Row("Fetches for 1,000 questions about today's ECB rates", fetches[0], "", 1)
    yield Row("Fetches for a week of questions about one city", fetches[1], "", 1)
