"""The deployed entry points. Each builds its App on first use, so importing a handler touches no AWS."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tool_receipts.runtime.startup import collect_garbage_rarely

if TYPE_CHECKING:
    from tool_receipts.runtime.deadline import LambdaContext
    from tool_receipts.runtime.invoker import Handler


def lambda_handler(function: str, config: Path | None = None) -> "Handler":
    """`function` is `router`, `documents` or a tool's name. `config` is the compiled one that ships beside it."""
    # Before the imports, which are most of a start.
    collect_garbage_rarely()
    # Every function calls AWS. Deep in a request's stack, Python takes longer over the same import.
    import botocore.session  # noqa: F401

    from tool_receipts.app import App
    from tool_receipts.backends.aws.environment import lambda_parts
    from tool_receipts.backends.aws.log import JsonLog
    from tool_receipts.doors.failures import explained
    from tool_receipts.errors import SettingsError

    @cache
    def start() -> "Handler":
        settings, backend = lambda_parts()
        app = App(config=config, settings=settings, backend=backend)
        if function != "router":
            return app.function(function)
        from tool_receipts.doors.router import Router

        return Router(app)

    def handler(event: Any, context: "LambdaContext | None") -> dict[str, Any]:
        try:
            run = start()
        except SettingsError as error:
            return dict(explained(error, JsonLog(function)).body())
        return run(event, context)

    return handler
