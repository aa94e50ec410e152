"""index, serve and tools."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tool_receipts_local.cli.common import RemoteUrl, local_stack, print_json, remote_stack

app = typer.Typer()


@app.command()
def index(
    folder: Annotated[Path, typer.Argument(help="Markdown, text, HTML, PDF, docx, xlsx and CSV files.")],
    publish: Annotated[bool, typer.Option("--publish", help="Then put the index in the stack's bucket.")] = False,
    bucket: Annotated[
        str | None, typer.Option(envvar="TOOL_RECEIPTS_INDEX_BUCKET", help="The stack's IndexBucket output.")
    ] = None,
) -> None:
    """Build the document index that `ask` then uses."""
    if publish and not bucket:
        raise typer.BadParameter("needs --bucket, the stack's IndexBucket output", param_hint="--publish")
    from tool_receipts_local import indexing

    stack = local_stack()
    indexing.run_index(folder, stack.index)
    if publish and bucket:
        indexing.publish(stack.index, bucket)


@app.command()
def serve(port: Annotated[int, typer.Option(min=0, max=65535)] = 8000, remote: RemoteUrl = None) -> None:
    """Serve the HTTP API and the page on 127.0.0.1."""
    from tool_receipts_local.server import HOST, Application, create_server

    server = create_server(Application(local_stack(), remote_stack(remote) if remote else None), port)
    print(f"Serving on http://{HOST}:{server.effective_port}", file=sys.stderr, flush=True)
    with suppress(KeyboardInterrupt):
        server.run()


@app.command()
def tools(
    agentcore: Annotated[bool, typer.Option("--agentcore", help="In the form that AgentCore Gateway takes.")] = False,
) -> None:
    """Print what agents are offered, with each JSON schema."""
    from tool_receipts_router.doors.offerings import agentcore_offerings, offerings

    print_json(agentcore_offerings() if agentcore else offerings())
