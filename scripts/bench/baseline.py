"""The yardstick: a Powertools function as it is typically written. It reads one item and does nothing else."""

import json

import boto3
from aws_lambda_powertools import Logger, Metrics, Tracer
from aws_lambda_powertools.event_handler import APIGatewayHttpResolver
from pydantic import BaseModel


class Question(BaseModel):
    query: str


logger, metrics, tracer = Logger(), Metrics(namespace="baseline"), Tracer()
app = APIGatewayHttpResolver(enable_validation=True)
table = boto3.resource("dynamodb").Table("receipts")


@app.post("/ask")
def ask(request: Question) -> dict[str, object]:
    item = table.get_item(Key={"pk": request.model_dump()["query"]})["Item"]
    logger.info("answered")
    metrics.add_metric(name="Answers", unit="Count", value=1)
    return {"tool_receipts": [json.loads(str(item["receipt"]))]}


handler = tracer.capture_lambda_handler(metrics.log_metrics(app.resolve))
