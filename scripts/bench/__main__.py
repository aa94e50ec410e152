"""Builds the artifacts, measures everything, and prints Markdown."""

import os
import subprocess
import tempfile
from pathlib import Path

from scripts.bench import cloud, documents, doors, targets, workloads
from tests.support.aws import start_moto

BUCKET = "documents"


def publish_sample_report(stack: cloud.Cloud) -> None:
    os.environ.update({name: value for name, value in stack.env.items() if name.startswith("AWS_")})
    from tool_receipts.runtime import aws

    aws.client("s3", timeout=60).create_bucket(Bucket=BUCKET)
    command = [cloud.COMMAND, "index", str(workloads.SAMPLES / "documents"), "--publish", "--bucket", BUCKET]
    subprocess.run(command, env=stack.env, capture_output=True, check=True)


def main() -> None:
    cloud.build()
    s3 = "http://{}:{}".format(*start_moto().get_host_and_port())
    with tempfile.TemporaryDirectory() as scratch:
        stack = cloud.Cloud(Path(scratch), {"AWS_ENDPOINT_URL_S3": s3, "TOOL_RECEIPTS_INDEX_BUCKET": BUCKET})
        try:
            print("| Measure | Figure | Ratio | Target |\n|---|---|---|---|")
            for row in targets.rows(stack):
                print(row.line(), flush=True)
            publish_sample_report(stack)
            print()
            for line in doors.table(stack):
                print(line, flush=True)
        finally:
            stack.lambdas.stop()
    print("\nThe document index, in CPU time:", documents.index_speed() | documents.pdf_speed())


if __name__ == "__main__":
    main()
