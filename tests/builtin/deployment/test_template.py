"""What the emulators drop or do not enforce."""

import re
from pathlib import Path

import pytest
from cfnlint.decode import cfn_yaml

from tests.support.planning import TOOLS
from tool_receipts.doors.routes import ROUTES
from tool_receipts.schemas.settings import PREFIX, Settings
from tool_receipts_local.deploying.template import template

ROOT = Path(__file__).parents[3]
TEMPLATE = cfn_yaml.load(str(ROOT / "template.yaml"))
RESOURCES = TEMPLATE["Resources"]


def of_type(kind):
    return {name: resource["Properties"] for name, resource in RESOURCES.items() if resource["Type"] == kind}


FUNCTIONS = of_type("AWS::Serverless::Function")


def statements(part):
    """Every statement that a part of the template may hold, whatever the conditions."""
    if isinstance(part, dict) and "Effect" in part:
        yield part
    elif part == {"Ref": "ToolPolicy"}:
        yield from statements(RESOURCES["ToolPolicy"])
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from statements(inner)


def listed(value):
    return value if isinstance(value, list) else [value]


def grants(function):
    found = statements(FUNCTIONS[function]["Policies"])
    return [(action, target) for s in found for action in listed(s["Action"]) for target in listed(s["Resource"])]


def test_it_is_what_the_command_prints():
    assert (ROOT / "template.yaml").read_text("utf-8") == template(TOOLS), "run: tool-receipts template > template.yaml"


def test_there_is_a_function_for_the_router_the_documents_and_each_tool():
    deployed = [name for name, tool in TOOLS.items() if tool.has_function]
    handlers = {function["Handler"] for function in FUNCTIONS.values()}
    assert handlers == {f"tool_receipts_{name}.handler.handler" for name in ("router", "documents", *deployed)}


@pytest.mark.parametrize("function", FUNCTIONS)
def test_only_tools_sign_receipts_and_only_the_router_seals(function):
    keys = [target["Fn::GetAtt"][0] for action, target in grants(function) if action == "kms:Sign"]
    assert keys == {"Router": ["SealKey"], "EmbeddedDocuments": []}.get(function, ["ReceiptKey"])
    unbounded = [action for action, target in grants(function) if "*" in action or target == "*"]
    assert all(action.startswith("aws-marketplace:") for action in unbounded)


def test_only_bedrock_may_subscribe_to_a_model_for_the_router():
    (statement,) = [s for s in statements(FUNCTIONS["Router"]) if "aws-marketplace:Subscribe" in s["Action"]]
    assert statement["Condition"] == {"StringEquals": {"aws:CalledViaLast": "bedrock.amazonaws.com"}}


def test_the_router_only_reads_the_table_of_receipts():
    on_the_table = [action for action, target in grants("Router") if target == {"Fn::GetAtt": ["Table", "Arn"]}]
    assert on_the_table == ["dynamodb:BatchGetItem"]


def test_the_evidence_is_kept():
    table = RESOURCES["Table"]["Properties"]
    assert table["TimeToLiveSpecification"] == {"AttributeName": "ttl", "Enabled": True}
    assert table["PointInTimeRecoverySpecification"] == {"PointInTimeRecoveryEnabled": True}
    for name in ("Table", "AnswersTable", "ReceiptKey", "SealKey"):
        assert RESOURCES[name]["DeletionPolicy"] == RESOURCES[name]["UpdateReplacePolicy"] == "Retain"


def test_no_data_route_is_anonymous():
    routes = {route["RouteKey"]: route for route in of_type("AWS::ApiGatewayV2::Route").values()}
    open_routes = {f"{r.method} {r.path}".replace("<", "{").replace(">", "}") for r in ROUTES if r.is_open}
    assert routes.keys() == open_routes | {"ANY /{proxy+}", "$default", "OPTIONS /{proxy+}"}
    assert routes["$default"]["AuthorizationType"] == "JWT"
    assert routes["ANY /{proxy+}"]["AuthorizationType"] == {"Fn::If": ["UsesBearer", "NONE", "AWS_IAM"]}
    token = FUNCTIONS["Router"]["Environment"]["Variables"]["TOOL_RECEIPTS_BEARER_TOKEN"]
    assert token == {"Fn::If": ["UsesBearer", {"Ref": "BearerToken"}, ""]}
    assert "ThrottlingRateLimit" in RESOURCES["ApiStage"]["Properties"]["DefaultRouteSettings"]


def test_the_defaults_are_safe_and_usage_and_contact_must_be_chosen():
    defaults = {name: parameter.get("Default") for name, parameter in TEMPLATE["Parameters"].items()}
    assert [name for name, default in defaults.items() if default is None] == ["Usage", "Contact"]
    assert (defaults["Auth"], defaults["Llm"], defaults["CorsOrigins"]) == ("iam", "off", "")


@pytest.mark.parametrize(
    ("contact", "is_taken"),
    [("ops@example.com", True), ("Acme https://example.com/us", True), ("", False), (" ", False), ("none", False)],
)
def test_a_contact_must_be_an_address(contact, is_taken):
    assert bool(re.fullmatch(TEMPLATE["Parameters"]["Contact"]["AllowedPattern"], contact)) == is_taken


def test_every_variable_is_a_setting():
    parts = [TEMPLATE["Globals"]["Function"], *FUNCTIONS.values()]
    names = {name for part in parts for name in part.get("Environment", {}).get("Variables", {})}
    keys = [tool.key_setting for tool in TOOLS.values() if tool.key_setting]
    assert names - {"POWERTOOLS_METRICS_NAMESPACE", "PYDANTIC_DISABLE_PLUGINS"} <= {
        PREFIX + field.upper() for field in [*Settings.model_fields, *keys]
    }


def test_the_artifacts_ship_the_versions_that_are_tested():
    tested = {line.split()[0] for line in (ROOT / "requirements/pins.txt").read_text().splitlines()}
    for file in (ROOT / "shared/requirements.txt", *ROOT.glob("functions/*/requirements.txt")):
        assert set(file.read_text().split()) <= tested
