"""Every feature through every interface: CPU time of all the processes that take part, per request."""

import json
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

import urllib3

from scripts.bench import workloads
from scripts.bench.cloud import COMMAND, PYTHON, Cloud
from scripts.bench.measuring import cpu_ms, peak_mb
from scripts.bench.targets import ask
from tests.support.events import http_api
from tests.support.lambdas import Instance


class Door(NamedTuple):
    ask: Callable[[str], Any]
    pids: Callable[[], list[int]]
    verify: Callable[[Any], Any] | None = None

    def cost(self, send: Callable[[Any], Any], inputs: list[Any]) -> float:
        costs = []
        for given in inputs:
            pids = self.pids()
            before = sum(map(cpu_ms, pids))
            send(given)
            costs.append(sum(map(cpu_ms, pids)) - before)
        return statistics.median(costs)


def _tool_call(question: str) -> dict[str, Any]:
    params = {"name": "ask", "arguments": {"query": question}}
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}


def _lambda_doors(cloud: Cloud) -> dict[str, Door]:
    def invoke(event: Any) -> Any:
        return cloud.lambdas.invoke("router", event)

    def pids() -> list[int]:
        return [instance.process.pid for instance in cloud.lambdas.instances.values()]

    return {
        "Lambda, direct": Door(lambda question: invoke({"query": question}), pids),
        "Lambda, HTTP": Door(
            lambda q: invoke(ask(q)), pids, lambda answer: invoke(http_api("POST", "/verify", answer))
        ),
        "Lambda, MCP": Door(lambda question: invoke(http_api("POST", "/mcp", _tool_call(question))), pids),
    }


def _local_doors(cloud: Cloud, running: ExitStack) -> dict[str, Door]:
    pipes: dict[str, Any] = {"env": cloud.env, "text": True, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    server = running.enter_context(subprocess.Popen([COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, **pipes))
    running.callback(server.kill)
    batch = running.enter_context(subprocess.Popen([COMMAND, "ask", "--batch", "-"], **pipes))
    assert server.stderr
    url, client = server.stderr.readline().split()[-1], urllib3.PoolManager()

    def post(path: str, body: Any) -> Any:
        return client.request("POST", url + path, json=body).json()

    def line(question: str) -> str:
        assert batch.stdin
        assert batch.stdout
        print(json.dumps({"query": question}), file=batch.stdin, flush=True)
        return str(batch.stdout.readline())

    return {
        "`serve`, HTTP": Door(lambda q: post("/ask", {"query": q}), lambda: [server.pid], lambda a: post("/verify", a)),
        "`serve`, MCP": Door(lambda question: post("/mcp", _tool_call(question)), lambda: [server.pid]),
        "CLI, batch": Door(line, lambda: [batch.pid]),
    }


def _baseline_under_the_runtime(cloud: Cloud) -> float:
    env = cloud.env | {"PYTHONPATH": cloud.paths["baseline"]}
    instance = Instance("baseline.handler", env, log=subprocess.DEVNULL, python=PYTHON)
    door = Door(lambda question: instance.run(json.dumps(ask(question)).encode()), lambda: [instance.process.pid])
    cost = door.cost(door.ask, ["USD/CNY"] * 200)
    instance.stop()
    return cost


def _tiers(cloud: Cloud, door: Door, questions: list[str]) -> list[float]:
    """A miss (the snapshot is stored, the receipt is not), and a DynamoDB hit. Each starts with a new router."""
    cloud.services.forget()
    costs = []
    for _ in range(2):
        cloud.lambdas.recycle("router")
        costs.append(door.cost(door.ask, questions))
    return costs


def table(cloud: Cloud) -> Iterator[str]:
    baseline = _baseline_under_the_runtime(cloud)

    def row(feature: str, costs: list[float | None]) -> str:
        cells = [f"{cost:.2f} ({cost / baseline:.2f})" if cost else "" for cost in costs]
        return f"| {' | '.join([feature, *cells])} |"

    with ExitStack() as running:
        on_lambda = _lambda_doors(cloud)
        doors = on_lambda | _local_doors(cloud, running)
        yield f"CPU ms per request, and its ratio to the baseline under awslambdaric ({baseline:.2f} ms).\n"
        yield f"| Feature | {' | '.join(doors)} |\n|{'---|' * (len(doors) + 1)}"
        for tool, questions in workloads.usual().items():
            tiers = [_tiers(cloud, door, questions) for door in on_lambda.values()]
            for tier, costs in zip(("miss", "DynamoDB hit"), zip(*tiers, strict=True), strict=True):
                yield row(f"{tool}, {tier}", [*costs, *[None] * (len(doors) - len(costs))])
        features = {f"{tool}, in memory": asked for tool, asked in workloads.usual().items()}
        for feature, questions in (features | workloads.larger() | workloads.documents()).items():
            for door in doors.values():
                door.cost(door.ask, questions)
            yield row(feature, [door.cost(door.ask, questions) for door in doors.values()])
        for size, question in (("a rate", workloads.rates()[1]), ("a year of rates", "average USD to CNY in 2024")):
            yield row(f"verify {size}", [_verifying(door, question) for door in doors.values()])
        peaks = {name: instance.process.pid for name, instance in cloud.lambdas.instances.items()}
        peaks |= {name: doors[name].pids()[0] for name in ("`serve`, HTTP", "CLI, batch")}
        yield "\nPeak memory, MB: " + "; ".join(f"{name} {peak_mb(pid):.0f}" for name, pid in peaks.items())


def _verifying(door: Door, question: str) -> float | None:
    if door.verify is None:
        return None
    reply = door.ask(question)
    return door.cost(door.verify, [json.loads(reply["body"]) if "body" in reply else reply] * 20)
