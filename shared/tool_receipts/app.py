"""The one place where the parts are wired together, and the library's way in."""

import datetime as dt
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import orjson
from pydantic import BaseModel

from tool_receipts.backends import Backend
from tool_receipts.errors import RequestError
from tool_receipts.runtime.clock import Clock, utc_now
from tool_receipts.runtime.deadline import Deadline
from tool_receipts.runtime.http import Http, Urllib3Http
from tool_receipts.runtime.invoker import ANSWER_SECONDS, Handler, InvokeError
from tool_receipts.runtime.ports import Retriever, RouterPorts, ToolPorts
from tool_receipts.schemas.answer import Answer, Verification
from tool_receipts.schemas.parsing import ask_request, plan_request, validated
from tool_receipts.schemas.plan import Plan
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.schemas.request import RequestFields
from tool_receipts.schemas.settings import Settings
from tool_receipts.tools.tool import Tool, Toolbox

if TYPE_CHECKING:
    from tool_receipts.agent_functions import AgentFunction
    from tool_receipts.declared.project import Project
    from tool_receipts.evidence.signing import KeyFile
    from tool_receipts.pipeline import Pipeline
    from tool_receipts.schemas.attestation import Attestation

DOCUMENTS = "documents"


def built_in_tools() -> list[Tool]:
    packages = sorted(Path(__file__).with_name("builtin").glob("*/__init__.py"))
    return [import_module(f"tool_receipts.builtin.{file.parent.name}").TOOL for file in packages]


def _toolbox(settings: Settings, given: list[Tool | Callable[..., Any]]) -> "tuple[Toolbox, Project | None]":
    tools = [tool for tool in given if isinstance(tool, Tool)]
    functions = [function for function in given if not isinstance(function, Tool)]
    if not (settings.config or functions):
        return {tool.name: tool for tool in tools}, None
    from tool_receipts.declared.project import Project

    project = Project.open(settings, functions, tools)
    return project.toolbox, project


class App:
    """Answers questions with signed receipts and citations. It is safe to share between threads.

    Args:
        home: The folder of the local store, keys and document index. Default: `TOOL_RECEIPTS_HOME`.
        config: A TOML file of your own tools and settings. Default: `TOOL_RECEIPTS_CONFIG`.
        tools: Tools to add to the built-in ones: functions with `@tool`, or your own kinds of `Tool`.
        retriever: Your own document channel: a function from its query to its reply, both as dicts.
        settings: Default: those of the environment.
        backend: Where receipts and keys are kept. Default: files in `home`.
        clock: The present moment, in UTC.
        http: The client that reads providers.
    """

    def __init__(
        self,
        *,
        home: str | Path | None = None,
        config: str | Path | None = None,
        tools: Iterable[Tool | Callable[..., Any]] = (),
        retriever: Retriever | None = None,
        settings: Settings | None = None,
        backend: Backend | None = None,
        clock: Clock = utc_now,
        http: Http | None = None,
    ) -> None:
        settings = settings or Settings.from_env()
        paths = {name: str(path) for name, path in (("home", home), ("config", config)) if path is not None}
        settings = settings.model_copy(update=paths)
        if backend is None:
            from tool_receipts.backends.local.backend import LocalBackend

            backend = LocalBackend(settings)
        self.settings, self.backend, self.clock = settings, backend, clock
        self.toolbox, self.project = _toolbox(settings, [*built_in_tools(), *tools])
        self._http, self._retriever = http or Urllib3Http(settings), retriever
        self._functions: dict[str, Handler] = {}
        self._starting = threading.Lock()

    def ask(self, query: str, **request: Unpack[RequestFields]) -> Answer:
        """Answers a question. Whatever becomes of it is the answer's `status`; a bad request raises RequestError."""
        return self._answer({"query": query, **request})

    async def aask(self, query: str, **request: Unpack[RequestFields]) -> Answer:
        """As `ask`, without blocking the event loop."""
        import asyncio

        return await asyncio.to_thread(self.ask, query, **request)

    def call(self, tool: str, request: RequestFields | None = None, /, **params: Any) -> Answer:
        """Calls a tool with its params, skipping understanding. `request` holds fields such as `lang`."""
        dates = {name: value.isoformat() for name, value in params.items() if isinstance(value, dt.date)}
        return self._answer({**(request or {}), "tool": tool, "params": params | dates})

    def plan(self, query: str, *, now: dt.datetime | str | None = None, **request: Unpack[RequestFields]) -> Plan:
        """What `ask` would do, with no tool called. `now` plans as if it were that moment."""
        return self.pipeline.plan(plan_request({"query": query, "now": now, **request}), _deadline())

    def verify(self, answer: BaseModel | Mapping[str, Any], keys: "KeyFile | None" = None) -> Verification:
        """Checks an answer, a receipt or an attestation, offline. `keys` defaults to this App's own."""
        from tool_receipts.evidence.verifying import VerificationError, verify

        try:
            return Verification(
                valid=True, **verify(_as_json(answer), self.keys() if keys is None else keys, self.clock())
            )
        except VerificationError as error:
            return Verification(valid=False, reason=str(error).encode(errors="replace").decode())

    def attest(
        self,
        text: str,
        evidence: Iterable[Answer | Mapping[str, Any]] = (),
        passages: Iterable[str] = (),
        *,
        keys: "KeyFile | None" = None,
    ) -> "Attestation":
        """Says which figures in a text the answers, receipts and passages support. It does not check the words."""
        from tool_receipts.attest.attestation import attest
        from tool_receipts.schemas.attestation import Attestation, AttestRequest

        request = validated(AttestRequest, {"text": text, "evidence": [*map(_as_json, evidence)], "passages": passages})
        verdict = attest(request, self.keys() if keys is None else keys, self.clock())
        return Attestation(**verdict, seal=self.pipeline.sealer.seal(verdict, self.clock()))

    def tools(
        self, *, on_answer: Callable[[Answer], object] | None = None, **request: Unpack[RequestFields]
    ) -> "list[AgentFunction]":
        """`ask` and each tool as a typed function, for LangChain, LlamaIndex or OpenAI's function calling.

        Each returns text for the model. `on_answer` gets the sealed answers, to `attest` the model's text with.
        `request` fixes fields such as `user`, which the model cannot set.
        """
        from tool_receipts.agent_functions import agent_functions
        from tool_receipts.offerings import request_for

        def run(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
            answer = self.pipeline.ask(request_for(name, arguments, request), _deadline())
            if on_answer:
                on_answer(Answer.model_construct(**_through_json(answer)))
            return answer

        return agent_functions(self.toolbox, run)

    def keep(self, answer: Answer | Mapping[str, Any]) -> str:
        """Keeps an answer for the retention period, and gives its id. It must verify, or RequestError is raised."""
        given = _as_json(answer)
        if not (verification := self.verify(given)).valid:
            raise RequestError(f"the answer does not verify: {verification.reason}")
        if "answer" not in given:
            raise RequestError("only an answer can be kept")
        return self.pipeline.kept.keep(given)

    def kept(self, identifier: str) -> Answer:
        """A kept answer. Raises RequestError if none has that id."""
        return Answer.model_construct(**self.pipeline.kept.get(identifier))

    def keys(self) -> "KeyFile":
        """The public keys, current and retired: all that an outsider needs to verify an answer."""
        return self.backend.public_keys()

    def receipt(self, identifier: str) -> Receipt:
        """A stored receipt. Raises RequestError if none has that id."""
        from tool_receipts.execution.archive import stored_receipt

        return stored_receipt(self.ports, identifier)

    def _answer(self, request: dict[str, Any]) -> Answer:
        # A copy, since the receipts are also the cache's.
        return Answer.model_construct(**_through_json(self.pipeline.ask(ask_request(request), _deadline())))

    @cached_property
    def ports(self) -> RouterPorts:
        return RouterPorts(
            settings=self.settings,
            clock=self.clock,
            table=self.backend.table,
            shelf=self.backend.shelf,
            invoker=self.backend.invoker or self.invoke,
            seal_authority=self.backend.signer("seal"),
            trusted_keys=cache(self.backend.receipt_key_names),
            http=self._http,
            telemetry=self.backend.telemetry("router"),
            documents=self._retriever or self.settings.documents or self.backend.documents,
        )

    @cached_property
    def pipeline(self) -> "Pipeline":
        from tool_receipts.pipeline import Pipeline

        return Pipeline(self.toolbox, self.ports, lambda: self.project.chooser if self.project else None)

    @cached_property
    def upstream(self) -> Urllib3Http:
        """The client for the user's own assistant."""
        return Urllib3Http(self.settings)

    def invoke(self, function: str, event: dict[str, Any]) -> Any:
        """Runs a function in this process as Lambda would: only JSON goes in, and only JSON comes out."""
        self.backend.sweep(self.clock())
        return _through_json(self.function(function)(_through_json(event), None))

    def function(self, name: str) -> Handler:
        """The entry point of a tool's function, or of the embedded documents'."""
        if name != DOCUMENTS and not (name in self.toolbox and self.toolbox[name].has_function):
            raise InvokeError(f"no local function {name}")
        with self._starting:
            if name not in self._functions:
                self._functions[name] = self._start_documents(name) if name == DOCUMENTS else self._start_tool(name)
            return self._functions[name]

    def _start_documents(self, name: str) -> Handler:
        from tool_receipts.documents.embedded.function import DocumentsFunction
        from tool_receipts.documents.embedded.index import Mirror

        folder, bucket = self.backend.index, self.backend.index_bucket
        return DocumentsFunction(folder, self.backend.telemetry(name), Mirror(bucket, folder) if bucket else None)

    def _start_tool(self, name: str) -> Handler:
        from tool_receipts.execution.tool_function import ToolFunction

        backend = self.backend
        signer, telemetry = backend.signer("receipt"), backend.telemetry(name)
        return ToolFunction(
            self.toolbox[name], ToolPorts(self.settings, self.clock, backend.table, signer, self._http, telemetry)
        )


def _deadline() -> Deadline:
    return Deadline.of(None, at_most=ANSWER_SECONDS)


def _as_json(given: BaseModel | Mapping[str, Any]) -> Any:
    return given.model_dump(mode="json") if isinstance(given, BaseModel) else given


def _through_json(value: Any) -> Any:
    return orjson.loads(orjson.dumps(value))
