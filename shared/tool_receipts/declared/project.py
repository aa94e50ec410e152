"""Reads a configuration, and makes an App's tools from it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
from pydantic import ValidationError

from tool_receipts.declared.schema import Configuration
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.errors import SettingsError, describe
from tool_receipts.runtime.whole_files import write_whole
from tool_receipts.schemas.settings import Settings
from tool_receipts.tools.tool import Tool

if TYPE_CHECKING:
    from tool_receipts.declared.binding.names import Aliases
    from tool_receipts.declared.functions import Function
    from tool_receipts.declared.routing.chooser import ExampleChooser
    from tool_receipts.understanding import Reader

COMPILED = "compiled.json"
"""A configuration as it is deployed: already checked, with its functions described and its choices listed."""
COMPILED_FORMAT = 1


@contextmanager
def blaming(file: Path | str, key: str = "") -> Iterator[None]:
    """Turns a fault into one that names the file and the key."""
    try:
        yield
    except ValidationError as error:
        raise SettingsError(f"{file}: {describe(error, within=key)}") from None
    except (ValueError, OSError, SettingsError) as error:
        cause: object = error
        if isinstance(error, OSError):
            cause = f"{error.strerror}: {error.filename}".removesuffix(f": {file}")
        raise SettingsError(f"{file}: {key}: {cause}" if key else f"{file}: {cause}") from error


@dataclass(frozen=True, eq=False)
class Project:
    file: Path
    """The configuration's. Paths are relative to its folder."""
    configuration: Configuration
    cache: Path
    """Where learnt routing is kept, and which files have passed their check."""
    known: Sequence[Tool]
    """The tools that it may disable or configure."""
    sections: Mapping[str, Any] = field(default_factory=dict)
    """The tables that belong to built-in tools."""
    functions: Mapping[str, "Function"] = field(default_factory=dict)
    revisions: Mapping[str, str] = field(default_factory=dict)
    """Fixed when it is compiled, since a deployed router has none of the tools' files or code."""

    @classmethod
    def open(cls, settings: Settings, functions: Iterable["Function"], known: Sequence[Tool]) -> "Project":
        """Raises SettingsError."""
        file = Path(settings.config).expanduser().absolute() if settings.config else None
        if file and file.name == COMPILED:
            return cls._compiled(file, known)
        from tool_receipts.backends.local.backend import home_folder
        from tool_receipts.declared.loading import load

        return load(file, functions, known, home_folder(settings) / "routing")

    @classmethod
    def _compiled(cls, file: Path, known: Sequence[Tool]) -> "Project":
        with blaming(file):
            saved = orjson.loads(file.read_bytes())
            if saved.get("format") != COMPILED_FORMAT:
                raise ValueError("another version compiled it; run `tool-receipts template --out` again")
            configuration = Configuration.already_checked(saved["configuration"])
        return cls(file, configuration, file.parent, known, saved["sections"], revisions=saved["revisions"])

    @property
    def folder(self) -> Path:
        return self.file.parent

    def remember(self, file: Path, content: bytes) -> None:
        """Writes a file of the cache whole. Where it cannot, the work is only done again."""
        with suppress(OSError):
            # The home folder will also hold the keys and the store.
            self.cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.cache.mkdir(mode=0o700, exist_ok=True)
            write_whole(file, content)

    @cached_property
    def tools(self) -> dict[str, DeclaredTool]:
        return {name: DeclaredTool.of(name, self) for name in self.configuration.tools}

    @cached_property
    def toolbox(self) -> dict[str, Tool]:
        """A declared tool takes the place of a known one with its name."""
        kept = {tool.name: tool for tool in self.known if tool.name not in self.configuration.disable}
        for name, tool in kept.items():
            if tool.section and tool.section in self.sections:
                with blaming(self.file, tool.section):
                    kept[name] = tool.configured(self.sections[tool.section], self.folder)
        return kept | self.tools

    @cached_property
    def other_tools(self) -> "Reader":
        """Reads a question for those that are not declared."""
        from tool_receipts.understanding import Reader

        return Reader({name: tool for name, tool in self.toolbox.items() if name not in self.tools})

    @cached_property
    def aliases(self) -> "Aliases":
        from tool_receipts.declared.binding.names import Aliases

        return Aliases(self.configuration.aliases)

    @cached_property
    def chooser(self) -> "ExampleChooser":
        from tool_receipts.declared.routing.chooser import ExampleChooser

        return ExampleChooser(self)
