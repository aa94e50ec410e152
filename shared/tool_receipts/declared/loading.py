"""Reads and checks a TOML file, and the Python that it names. A deployed function never runs this."""

import datetime as dt
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tool_receipts.asker import Asker
from tool_receipts.declared.checks import faults
from tool_receipts.declared.functions import Function, declaration, load_module
from tool_receipts.declared.project import Project, blaming
from tool_receipts.declared.schema import Configuration, Definition
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.errors import SettingsError
from tool_receipts.tools.tool import Tool

_NO_FILE = Path("@tool")
"""Stands where a file's name would in an error."""


def load(file: Path | None, given: Iterable[Function], known: Sequence[Tool], cache: Path) -> Project:
    by_name = {tool.name: tool for tool in known}
    where = file or _NO_FILE
    with blaming(where):
        table = tomllib.loads(file.read_text("utf-8-sig")) if file else {}
        sections = {key: table.pop(key) for tool in by_name.values() if (key := tool.section) and key in table}
        configuration = Configuration.model_validate(table)
    for name in set(configuration.disable) - by_name.keys():
        raise SettingsError(f"{where}: disable: {name} is none of {', '.join(by_name)}")
    definitions, functions = dict(configuration.tools), {}
    for name, definition, function in _functions(where, configuration.python, given):
        if name in definitions:
            raise SettingsError(f"{where}: tools.{name}: it is declared twice")
        definitions[name], functions[name] = definition, function
    for name, definition in definitions.items():
        for key, cause in faults(name, definition, where.parent):
            raise SettingsError(f"{where}: {f'tools.{name}.{key}'.rstrip('.')}: {cause}")
    configuration = configuration.model_copy(update={"tools": definitions})
    project = Project(where, configuration, cache, known, sections, functions)
    for tool in project.tools.values():
        _try_out(tool)
    return project


def _functions(file: Path, modules: list[str], given: Iterable[Function]) -> Iterator[tuple[str, Definition, Function]]:
    for function in given:
        if not (declared := declaration(function)):
            raise SettingsError(f"tools: {function!r} is neither a Tool nor a function with @tool(…)")
        yield *declared, function
    for module in modules:
        with blaming(file, f"python: {module}"):
            members = vars(load_module(module, file.parent))
            found = {member: (key, declared) for key, member in members.items() if (declared := declaration(member))}
            if not found:
                raise ValueError("it has no function with @tool(…)")
        for function, (key, (name, definition)) in found.items():
            source = definition.source.model_copy(update={"function": f"{module}:{key}"})
            yield name, definition.model_copy(update={"source": source}), function


def _try_out(tool: DeclaredTool) -> None:
    """Reads its files and its defaults once."""
    file, asker = tool.project.file, Asker(dt.datetime.now(dt.UTC), "UTC", "en")
    for name, param in tool.definition.params.items():
        with blaming(file, f"tools.{tool.name}.params.{name}"):
            if param.listed_in and not tool.choices(name):
                raise ValueError("choices: the column is empty")
            if param.default is not None and tool.slots[name].read(param.default, asker).value is None:
                raise ValueError("default: it is no value of this param")
    if tool.definition.source.file:
        with blaming(file, f"tools.{tool.name}.source.file"):
            _check_file(tool)


def _check_file(tool: DeclaredTool) -> None:
    """A long table takes seconds, so one that has passed is not read again until it or its tool changes."""
    passed, revision = tool.project.cache / f"{tool.name}.checked", tool.revision().encode()
    with suppress(OSError):
        if passed.read_bytes() == revision:
            return
    from tool_receipts.declared.sources.files import FileSource

    FileSource(tool).check()
    tool.project.remember(passed, revision)
