"""The table in DynamoDB: `pk` (string), `body` (binary), `rank` (number) and the TTL attribute `ttl`."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from tool_receipts.errors import StoreError
from tool_receipts.runtime import aws
from tool_receipts.runtime.table import NEVER, Item

# An absent item has no numeric rank, and neither has a damaged one, which may then be replaced.
_MAY_REPLACE = "NOT attribute_type(#rank, :number) OR #rank <= :over_rank OR #rank > :future"
_READ_ATTEMPTS = 2
TIMEOUT = 1.0
SECONDS_A_PAGE = 30
"""For an operator's command, which reads many items at a time."""


@contextmanager
def as_store_errors() -> Iterator[None]:
    try:
        yield
    except aws.errors() as error:
        raise StoreError(aws.error_code(error)) from error


def read_items(table: str, key: str, values: Collection[str], *, timeout: float = TIMEOUT) -> list[dict[str, Any]]:
    items = []
    wanted = {table: {"Keys": [{key: {"S": value}} for value in set(values)], "ConsistentRead": True}}
    for _ in range(_READ_ATTEMPTS):
        with as_store_errors():
            reply = aws.client("dynamodb", timeout=timeout).batch_get_item(RequestItems=wanted)
        items += reply["Responses"].get(table, ())
        if not (wanted := reply.get("UnprocessedKeys")):
            return items
    raise StoreError("throttled")


def _key_and_body(item: dict[str, Any]) -> tuple[str, bytes]:
    return item["pk"]["S"], item.get("body", {}).get("B", b"")


class DynamoTable:
    def __init__(self, name: str) -> None:
        self._name = name

    def read(self, keys: Collection[str]) -> dict[str, bytes]:
        return dict(map(_key_and_body, read_items(self._name, "pk", keys)))

    def write(self, item: Item, *, over_rank: int, future: int = NEVER) -> bool:
        attributes: dict[str, Any] = {
            "pk": {"S": item.key},
            "body": {"B": item.body},
            "rank": {"N": str(item.rank)},
            "ttl": {"N": str(item.delete_after)},
        }
        with as_store_errors():
            client = aws.client("dynamodb", timeout=TIMEOUT)
            try:
                client.put_item(
                    TableName=self._name,
                    Item=attributes,
                    ConditionExpression=_MAY_REPLACE,
                    ExpressionAttributeNames={"#rank": "rank"},
                    ExpressionAttributeValues={
                        ":number": {"S": "N"},
                        ":over_rank": {"N": str(over_rank)},
                        ":future": {"N": str(future)},
                    },
                )
            except client.exceptions.ConditionalCheckFailedException:
                return False
        return True

    def items(self) -> Iterator[tuple[str, bytes]]:
        with as_store_errors():
            scan = aws.client("dynamodb", timeout=SECONDS_A_PAGE).get_paginator("scan")
            for page in scan.paginate(TableName=self._name, ConsistentRead=True):
                yield from map(_key_and_body, page["Items"])

    def delete(self, keys: Collection[str]) -> None:
        with as_store_errors():
            for key in keys:
                aws.client("dynamodb", timeout=SECONDS_A_PAGE).delete_item(TableName=self._name, Key={"pk": {"S": key}})
