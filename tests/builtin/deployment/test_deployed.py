"""A real `sam build` and `sam deploy` to ministack, which runs the built artifacts under their own roles."""

import json
import os
import platform
import socket
import subprocess
import sys
import time
from pathlib import Path

import boto3
import openai
import pytest
import urllib3
from botocore.config import Config

from tests.support.assistant import WORDS, Assistant
from tests.support.gateway import Gateway
from tests.support.gateway import reply as served
from tool_receipts.evidence.verifying import verify
from tool_receipts.runtime.clock import utc_now

pytestmark = pytest.mark.system

ROOT = Path(__file__).parents[3]
TOOLS = ROOT / ".venv-sam/bin"
STACK = "receipts"
ERP_TOKEN = "only-for-stock_level"


def wait_for(condition, seconds=120):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at
        time.sleep(0.2)
    return result


class Deployment:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"
        # A recent check keeps the SAM CLI from asking the internet for a newer version.
        (folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
        self.env = os.environ | {
            "AWS_ENDPOINT_URL": self.url,
            "SAM_CLI_TELEMETRY": "0",
            "__SAM_CLI_APP_DIR": str(folder),
            "ARCH": platform.machine(),
            "TOOL_RECEIPTS_HOME": str(folder / "home"),
        }

    def start_emulator(self):
        loopback_only = {"BIND_HOST": "127.0.0.1", "SFTP_ENABLED": "0", "IOT_MTLS_ENABLED": "0"}
        settings = {"GATEWAY_PORT": str(self.port), "AUTH": "true", "DOCKER_HOST": f"unix://{self.folder}/no-docker"}
        with (self.folder / "ministack.log").open("wb") as log:
            env = self.env | loopback_only | settings
            return subprocess.Popen([TOOLS / "ministack"], env=env, cwd=self.folder, stdout=log, stderr=log)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def run(self, *command):
        done = subprocess.run(command, env=self.env, cwd=ROOT, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout

    def client(self, service):
        return boto3.client(service, endpoint_url=self.url, config=Config(read_timeout=120))

    def send(self, method, path, body=None):
        """Through the emulator's API Gateway."""
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = urllib3.request(method, self.api + path, json=body, headers=headers, timeout=120)
        return reply.status, reply.json()

    def invoke(self, event, function="router"):
        reply = self.client("lambda").invoke(FunctionName=f"{STACK}-{function}", Payload=json.dumps(event))
        return json.load(reply["Payload"])


def with_own_tools(deployment, gateway):
    """The stack of a new project, whose REST tool needs a secret."""
    command, project = Path(sys.executable).with_name("tool-receipts"), deployment.folder / "project"
    deployment.run(command, "new", project)
    config = project / "tool-receipts.toml"
    guarded = '"https://erp.example/{sku}", headers = { X-Token = "${ERP_TOKEN}" }'
    config.write_text(config.read_text("utf-8").replace('"http://127.0.0.1:8123/stock/{sku}.json"', guarded), "utf-8")
    gateway.hosts["erp.example"] = lambda request, now: served(
        {"data": {"on_hand": 42}}, 200 if request.headers.get("x-token") == ERP_TOKEN else 401
    )
    deployment.run(command, "template", "--config", config, "--out", deployment.folder / "stack")
    return deployment.folder / "stack"


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    deployment, gateway = Deployment(tmp_path_factory.mktemp("deployment")), Gateway(utc_now)
    build = deployment.folder / "build"
    deployment.assistant = Assistant()
    emulator = deployment.start_emulator()
    try:
        stack_folder = with_own_tools(deployment, gateway)
        deployment.run(TOOLS / "sam", "build", "--template-file", stack_folder / "template.yaml", "--build-dir", build)
        wait_for(deployment.is_listening)
        token = deployment.client("secretsmanager").create_secret(Name="erp", SecretString=ERP_TOKEN)
        options = ["--stack-name", STACK, "--resolve-s3", "--capabilities", "CAPABILITY_IAM", "--no-confirm-changeset"]
        parameters = [
            "--parameter-overrides",
            "Usage=non-commercial",
            "Contact=ops@example.com",
            f"ProviderGateway={gateway.listen()}",
        ]
        parameters += ["Auth=bearer", f"Upstream={deployment.assistant.url}", "KeepAnswers=true"]
        parameters.append(f"ErpTokenSecretArn={token['ARN']}")
        deployment.run(TOOLS / "sam", "deploy", "--template-file", build / "template.yaml", *options, *parameters)
        (stack,) = deployment.client("cloudformation").describe_stacks(StackName=STACK)["Stacks"]
        deployment.outputs = {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}
        # The emulator's cold starts are far slower than Lambda's, and must not count against a question's deadline.
        for function in {folder.name for folder in stack_folder.glob("functions/*/")} - {"router"}:
            deployment.invoke({}, f"tool-{function}")
        # The emulator's Ref of a secret is its name and not its ARN, so the router takes the name for the token.
        deployment.token = deployment.outputs["BearerTokenCommand"].split("--secret-id ")[1].split()[0]
        (api,) = deployment.client("apigatewayv2").get_apis()["Items"]
        deployment.api = f"{deployment.url}/_aws/execute-api/{api['ApiId']}/$default"
        deployment.keys = deployment.send("GET", "/keys")[1]
        yield deployment
    finally:
        emulator.terminate()
        emulator.wait()
        gateway.close()
        deployment.assistant.close()


@pytest.mark.parametrize("question", ["100美元是多少人民币", "臺北明天會下雨嗎", "Was the NYSE open on 3 July 2026?"])
def test_each_tool_answers(deployed, question):
    status, answer = deployed.send("POST", "/ask", {"query": question})
    assert (status, answer["status"]) == (200, "answered")
    assert verify(answer, deployed.keys, utc_now())["receipts"] == 1


def test_a_data_route_needs_the_token(deployed):
    statuses = [urllib3.request("GET", deployed.api + path, timeout=120).status for path in ("/keys", "/health")]
    assert statuses == [401, 200]


def test_the_official_openai_client_gets_our_answers_and_the_upstreams(deployed):
    client = openai.OpenAI(base_url=f"{deployed.api}/v1", api_key=deployed.token, max_retries=0)

    def chat(question, **options):
        return client.chat.completions.create(model="m", messages=[{"role": "user", "content": question}], **options)

    for reply in (chat("100美元是多少人民币"), list(chat("100美元是多少人民币", stream=True))[-1]):
        assert verify(reply.evidence, deployed.keys, utc_now())["receipts"] == 1
    assert chat("How do I claim expenses?").choices[0].message.content == "".join(WORDS)
    assert tuple(chunk.choices[0].delta.content for chunk in chat("How do I claim expenses?", stream=True)) == WORDS
    assert [headers["Authorization"] for _, headers, _ in deployed.assistant.requests] == [None, None]


def test_a_users_answers_are_kept_listed_and_deleted(deployed):
    answer = deployed.send("POST", "/ask", {"query": "100美元是多少人民币", "user": "ann"})[1]
    log = Path(sys.executable).with_name("tool-receipts"), "log", "--user", "ann"
    log += "--table", deployed.outputs["AnswersTableName"]
    assert json.loads(deployed.run(*log)) == answer
    path = f"/answers/{deployed.send('POST', '/answers', answer)[1]['id']}"
    assert deployed.send("GET", path) == (200, answer)
    deployed.run(*log, "--delete", "--receipts-table", deployed.outputs["TableName"])
    assert deployed.send("GET", path)[0] == 404


@pytest.mark.parametrize(
    ("question", "words"),
    [("Is AB-1234 in stock?", "42"), ("总部住宿标准是多少", "600"), ("how much leave do I have left?", "7.5")],
)
def test_each_of_the_users_tools_answers(deployed, question, words):
    answer = deployed.invoke({"query": question, "user": "alice"})
    assert (answer["status"], words in answer["answer"]) == ("answered", True)
    assert verify(answer, deployed.keys, utc_now())["receipts"] == 1


def test_a_python_tool_can_use_any_aws_service(deployed):
    assert (deployed.folder / "build/OwnLeaveBalance/botocore/data/sqs").is_dir()


def test_published_documents_answer(deployed):
    command = Path(sys.executable).with_name("tool-receipts")
    deployed.run(command, "index", "samples/documents", "--publish", "--bucket", deployed.outputs["IndexBucket"])
    question = (ROOT / "samples/questions.txt").read_text("utf-8").splitlines()[-1]
    answer = wait_for(lambda: (got := deployed.invoke({"query": question}))["citations"] and got)
    report = verify(answer, deployed.keys, utc_now())
    assert (answer["status"], report["receipts"]) == ("answered", 1)


def run_state_machine(deployed, **given):
    states = deployed.client("stepfunctions")
    arn = states.start_execution(stateMachineArn=deployed.outputs["DailyRateArn"], input=json.dumps(given))[
        "executionArn"
    ]
    return wait_for(lambda: (run := states.describe_execution(executionArn=arn))["status"] != "RUNNING" and run)


@pytest.mark.parametrize(("date", "tool"), [("2026-07-02", "fx_rate"), ("2026-07-03", "trading_calendar")])
def test_the_state_machine_keeps_a_rate_on_a_trading_day_only(deployed, date, tool):
    run = run_state_machine(deployed, calendar={"market": "NYSE", "date": date}, rate={"base": "USD", "quote": "CNY"})
    assert run["status"] == "SUCCEEDED", run.get("cause")
    (receipt,) = json.loads(run["output"])["tool_receipts"]
    assert receipt["tool"] == tool
    if tool == "fx_rate":
        key = {"pk": {"S": f"kept#{receipt['id']}"}}
        kept = deployed.client("dynamodb").get_item(TableName=deployed.outputs["TableName"], Key=key)["Item"]
        assert verify(json.loads(kept["answer"]["S"]), deployed.keys, utc_now())["receipts"] == 1


def test_the_state_machine_fails_on_a_question_back(deployed):
    run = run_state_machine(deployed, calendar={"market": "Atlantis"}, rate={})
    assert (run["status"], run["error"]) == ("FAILED", "NotAnswered")


def test_a_users_tool_can_use_any_aws_service(deployed):
    program = "import boto3; print(*(boto3.client(name).meta.endpoint_url for name in ('sqs', 'iam')))"
    env = os.environ | {"PYTHONPATH": str(deployed.folder / "build/SharedLayer/python")}
    printed = subprocess.check_output([TOOLS / "python", "-S", "-c", program], env=env, text=True)
    assert printed.split() == ["https://sqs.us-east-1.amazonaws.com", "https://iam.amazonaws.com"]


def test_the_layer_is_within_its_size(deployed):
    files = [file for file in (deployed.folder / "build/SharedLayer").rglob("*") if file.is_file()]
    assert sum(file.stat().st_size for file in files) < 90_000_000
    assert any(file.suffix == ".pyc" for file in files)
