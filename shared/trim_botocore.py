"""Cuts the layer's copy of botocore down to the services that we call. A client parses all of this as it starts."""

import gzip
import json
import shutil
import sys
from pathlib import Path
from typing import Any

SERVICES = {
    "bedrock-agent-runtime",
    "bedrock-runtime",
    "dynamodb",
    "kms",
    "lambda",
    "s3",
    "secretsmanager",
    "ssm",
    "sts",
}


def without_documentation(members: dict[str, Any]) -> dict[str, Any]:
    """botocore expects the key in places, so it stays."""
    return members | {"documentation": ""} if isinstance(members.get("documentation"), str) else members


def main(data: Path) -> None:
    for folder in data.iterdir():
        if folder.is_dir() and folder.name not in SERVICES:
            shutil.rmtree(folder)
    for file in data.glob("*/*/service-2.json.gz"):
        model = json.loads(gzip.decompress(file.read_bytes()), object_hook=without_documentation)
        file.write_bytes(gzip.compress(json.dumps(model).encode(), mtime=0))
    endpoints = json.loads((data / "endpoints.json").read_bytes())
    for partition in endpoints["partitions"]:
        partition["services"] = {name: part for name, part in partition["services"].items() if name in SERVICES}
    (data / "endpoints.json").write_text(json.dumps(endpoints))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
