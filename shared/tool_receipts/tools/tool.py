"""What a tool is. A built-in one and a user's have the same four parts."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from tool_receipts.tools.files import file_digest

if TYPE_CHECKING:
    from pydantic import BaseModel

    from tool_receipts.asker import Asker
    from tool_receipts.compose.evidence import Evidence
    from tool_receipts.compose.sheet import Sheet
    from tool_receipts.schemas.plan import Call
    from tool_receipts.tools.binder import Binder
    from tool_receipts.tools.sources import Service


class Result(NamedTuple):
    call: "Evidence"
    receipt: "Evidence"


class Run(Protocol):
    """A plan while it runs, for a tool that knows which receipts it needs only once the documents have answered."""

    sheet: "Sheet"

    def receipts(self, calls: "Sequence[Call]") -> "list[Evidence | None]":
        """Fetches them all at once. For each that is None, the answer says why."""
        ...


class Structured(Protocol):
    Arguments: "type[BaseModel]"
    """What a structured call may say. Its JSON schema is the tool's in OpenAPI and MCP."""

    def to_call(self, arguments: Any, asker: "Asker") -> "Call":
        """Normalises validated Arguments into the call that a question would have made."""
        ...


class Wording(Protocol):
    def say(self, sheet: "Sheet", results: Sequence[Result]) -> None:
        """Writes the answer to all of this tool's calls that got a receipt. Notices and sources are added after."""
        ...

    def subject(self, sheet: "Sheet", call: "Evidence") -> str:
        """Names a call that failed beside others that did not: "USD/CNY"."""
        ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Tool(ABC):
    name: str
    description: str
    examples: tuple[str, ...] = ()
    """Whole questions that it answers, in Chinese and English, for the help answer and the page."""
    is_personal: bool = False
    """Whether it answers only a request that names its user."""
    stale_window: timedelta = timedelta(0)
    """How long past its expiry data may be served when a refresh has just failed."""
    correctable: bool = False
    """Whether an operator can store corrections to its data."""
    unkeyed: tuple[str, ...] = ()
    """Params that are no part of the cache key."""
    takes_date: bool = False
    """Whether a call with no `date` may be given one that an earlier call works out."""
    has_function: bool = True
    """False when every call is `computed`, so that there is nothing to deploy."""
    key_setting: str | None = None
    """The setting that holds its provider's key. Deployed, only its own function is given that."""
    section: str | None = None
    """The table of the configuration file that `configured` takes."""
    files: tuple[Path, ...] = ()
    """The user's files that it reads."""

    @property
    @abstractmethod
    def binder(self) -> "Binder":
        """Makes calls of a question."""

    @property
    @abstractmethod
    def structured(self) -> Structured:
        """Makes a call of params."""

    @property
    @abstractmethod
    def service(self) -> "Service[Any]":
        """Reads a call's value from its sources, in the tool's own function."""

    @property
    @abstractmethod
    def wording(self) -> Wording:
        """Puts receipts into words."""

    def compute(self, sheet: "Sheet", call: "Evidence") -> None:
        """Answers a `computed` call with calculations alone. It may raise RefusalError before it has said anything."""
        raise NotImplementedError(f"{self.name} computes nothing in the router")

    def take_figures(self, run: Run, calls: "Sequence[Evidence]") -> None:
        """Answers the calls that take the documents' figures, which are `run.sheet.cited_amounts`."""
        raise NotImplementedError(f"{self.name} takes no figure from the documents")

    def configured(self, section: Mapping[str, Any], folder: Path) -> "Tool":
        """This tool with its `section` applied, whose paths are relative to `folder`. Raises ValueError."""
        raise NotImplementedError

    def shown_examples(self) -> tuple[str, ...]:
        return self.examples

    def page_part(self, suffix: str) -> str:
        """What it adds to the page's script (`.js`) or styles (`.css`)."""
        return ""

    def revision(self) -> str:
        """Part of the cache key, so that no receipt is served from a file or a definition that has since changed."""
        return "".join(map(file_digest, self.files))

    def usable_until(self, fetched_at: datetime, expires_at: datetime) -> datetime:
        """Data that was already old when it was fetched gets its stale window from the fetch."""
        return max(fetched_at, expires_at) + self.stale_window


Toolbox = Mapping[str, Tool]


@dataclass(frozen=True, kw_only=True, eq=False)
class PackagedTool(Tool):
    """Its parts are the modules of a package. Each loads on first use, so a function pays only for what it runs."""

    package: str

    @cached_property
    def binder(self) -> "Binder":
        return cast("Binder", import_module(f"{self.package}.binding"))

    @cached_property
    def structured(self) -> Structured:
        return cast(Structured, import_module(f"{self.package}.arguments"))

    @cached_property
    def service(self) -> "Service[Any]":
        return cast("Service[Any]", import_module(f"{self.package}.service").SERVICE)

    @cached_property
    def wording(self) -> Wording:
        return cast(Wording, import_module(f"{self.package}.wording"))

    def page_part(self, suffix: str) -> str:
        file = Path(str(import_module(self.package).__file__)).with_name(f"page{suffix}")
        return file.read_text("utf-8") if file.exists() else ""

    def compute(self, sheet: "Sheet", call: "Evidence") -> None:
        import_module(f"{self.package}.wording").compute(sheet, call)

    def take_figures(self, run: Run, calls: "Sequence[Evidence]") -> None:
        import_module(f"{self.package}.cited_amounts").take_figures(run, calls)
