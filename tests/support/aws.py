"""A moto server on loopback, holding a table and keys like the template's."""

import logging
import threading
import uuid

from tool_receipts.runtime import aws


def start_moto():
    from moto.core.config import default_user_config
    from moto.dynamodb.responses import DynamoHandler
    from moto.server import ThreadedMotoServer

    default_user_config["lambda"]["use_docker"] = False
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    # moto's conditional writes are not atomic without this. The race tests notice if the private hook goes.
    lock, call_action = threading.RLock(), DynamoHandler.call_action

    def one_at_a_time(self):
        with lock:
            return call_action(self)

    DynamoHandler.call_action = one_at_a_time
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    return server


def patient_client(service):
    """For setting up: moto loads each service on its first call."""
    return aws.client(service, timeout=60)


def create_table():
    name = f"receipts-{uuid.uuid4()}"
    dynamodb = patient_client("dynamodb")
    dynamodb.create_table(
        TableName=name,
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": "pk", "AttributeType": "S"}],
        KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}],
    )
    dynamodb.update_time_to_live(TableName=name, TimeToLiveSpecification={"AttributeName": "ttl", "Enabled": True})
    return name


def create_key():
    return patient_client("kms").create_key(KeySpec="ECC_NIST_P256", KeyUsage="SIGN_VERIFY")["KeyMetadata"]["Arn"]


def stack_environment():
    """What the template gives the functions."""
    return {
        "TOOL_RECEIPTS_TABLE": create_table(),
        "TOOL_RECEIPTS_RECEIPT_KEY": create_key(),
        "TOOL_RECEIPTS_SEAL_KEY": create_key(),
    }
