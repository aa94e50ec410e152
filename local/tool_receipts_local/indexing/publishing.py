"""Puts the index in a stack's bucket."""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import boto3
from boto3.exceptions import S3UploadFailedError
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tool_receipts.documents.index_format import POINTER, S3_PREFIX, VERSIONS, IndexFormatError, version_in
from tool_receipts.errors import RequestError

# Not the functions' impatient client: its time to connect also limits every pause in sending.
_PATIENT = Config(connect_timeout=60, read_timeout=60, retries={"mode": "standard", "total_max_attempts": 5})
_VERSION_KEY = re.compile(rf"{S3_PREFIX}[0-9a-f]{{20}}\.zip")


def publish(index: Path, bucket: str) -> None:
    """The pointer goes last, so the function never sees half an index."""
    try:
        pointer = (index / POINTER).read_bytes()
        version = version_in(pointer)
    except (OSError, IndexFormatError):
        raise RequestError("there is no index to publish; run `tool-receipts index FOLDER` first") from None
    try:
        with tempfile.TemporaryDirectory() as scratch:
            archive = shutil.make_archive(f"{scratch}/{version}", "zip", index / VERSIONS / version)
            s3 = boto3.client("s3", config=_PATIENT)
            s3.upload_file(archive, bucket, f"{S3_PREFIX}{version}.zip")
            s3.put_object(Bucket=bucket, Key=S3_PREFIX + POINTER, Body=pointer)
    except (BotoCoreError, ClientError, S3UploadFailedError, OSError) as error:
        raise RequestError(f"cannot publish to the bucket {bucket}: {error}") from None
    print(f"Published version {version} to s3://{bucket}/{S3_PREFIX}")
    try:
        _delete_earlier(s3, bucket, f"{S3_PREFIX}{version}.zip")
    except (BotoCoreError, ClientError) as error:
        print(f"Earlier versions, with their documents' text, are still in the bucket: {error}", file=sys.stderr)


def _delete_earlier(s3: Any, bucket: str, current: str) -> None:
    """They hold the text of documents that have since been removed. A later one is someone else's upload."""
    pages = s3.get_paginator("list_objects_v2").paginate(Bucket=bucket, Prefix=S3_PREFIX, Delimiter="/")
    uploaded = {it["Key"]: it["LastModified"] for page in pages for it in page.get("Contents", ())}
    for key, moment in uploaded.items():
        if key != current and _VERSION_KEY.fullmatch(key) and current in uploaded and moment <= uploaded[current]:
            s3.delete_object(Bucket=bucket, Key=key)
