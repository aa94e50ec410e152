"""What is wrong with a tool whose keys are each well formed. Everything here fails at start, not at a question."""

import re
from collections.abc import Iterator
from keyword import iskeyword
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel

from tool_receipts.declared.placeholders import IN_SAY, PARTS, PLACEHOLDER, named_in
from tool_receipts.declared.schema import Definition, Param
from tool_receipts.runtime.http import LOOPBACK

Fault = tuple[str, str]
"""A key of the tool, and the cause."""

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,39}")
_RESERVED_TOOLS = ("ask", "documents", "none", "router")
_UNBRACED_SECRET = re.compile(r"(?:^|[ =])\$([A-Z][A-Z0-9_]+)\b")


def faults(name: str, tool: Definition, folder: Path) -> Iterator[Fault]:
    if not _NAME.fullmatch(name) or name in _RESERVED_TOOLS:
        yield "", f"a name is up to 40 ASCII letters, digits and _, and none of {', '.join(_RESERVED_TOOLS)}"
    for key, param in tool.params.items():
        yield from ((f"params.{key}", cause) for cause in _in_param(key, param))
    yield from _in_examples(tool)
    yield from _in_values(tool)
    yield from _in_say(tool)
    if tool.source.url:
        yield from _in_url(tool, tool.source.url)
        yield from _in_request(tool)
    if tool.source.file and not (folder / tool.source.file).is_file():
        yield "source.file", f"there is no file {folder / tool.source.file}"


def _in_param(name: str, param: Param) -> Iterator[str]:
    if name == "lang" or iskeyword(name) or hasattr(BaseModel, name) or name.startswith("model_"):
        yield "that name is reserved"
    if param.origin and (param.default is not None or param.optional):
        yield "the user is never a default, and never optional"
    try:
        if param.pattern and re.fullmatch(f"(?:{param.pattern})", ""):
            yield "pattern: it matches the empty text"
    except re.error as error:
        yield f"pattern: {error.msg}"


def _in_examples(tool: Definition) -> Iterator[Fault]:
    asked = [name for name, param in tool.params.items() if not param.origin]
    for at, example in enumerate(tool.examples):
        for name in named_in(example):
            if name not in asked:
                yield f"examples.{at}", f"{{{name}}} is no param that a question can fill"
        if not re.search(r"[^\W\d]", PLACEHOLDER.sub("", example)):
            yield f"examples.{at}", "it has no words"
    for name in asked:
        if tool.params[name].type == "text" and name not in named_in(tool.examples):
            yield f"params.{name}", f"free text needs an example that shows where {{{name}}} stands"


def _in_values(tool: Definition) -> Iterator[Fault]:
    fields = tool.value if isinstance(tool.value, dict) else {}
    paths = {f"value.{name}": path for name, path in fields.items()}
    # A table's heading may be any text, so those are checked against the file.
    is_a_table = tool.source.file and not tool.source.file.lower().endswith(".json")
    for key, path in (*paths.items(), ("value", tool.value), ("as_of", tool.as_of)):
        if isinstance(path, str) and not is_a_table:
            from tool_receipts.declared.sources.projection import compiled

            try:
                compiled(path)
            except ValueError as error:
                yield key, f"not JMESPath: {str(error).splitlines()[0].rstrip(':')}"
    yield from (("unit", f"{{{path}}} is no param") for path in named_in(tool.unit) if not _is_a_param(tool, path))
    if fields and isinstance(tool.unit, dict):
        yield from ((f"unit.{name}", "there is no such value") for name in tool.unit if name not in fields)


def _in_say(tool: Definition) -> Iterator[Fault]:
    known = {*tool.params, *(tool.value if isinstance(tool.value, dict) else ["value"])}
    for lang, text in tool.say.items():
        if re.search("[{}]", IN_SAY.sub("", text)):
            yield f"say.{lang}", "a placeholder is {name}, {name:,} or {name:.2f}"
        for found in IN_SAY.finditer(text):
            name = found["name"].partition(".")[0]
            if tool.value and name not in known:
                yield f"say.{lang}", f"{{{name}}} is neither a param nor a value"
            elif name in tool.params and not _is_a_param(tool, found["name"]):
                yield f"say.{lang}", f"{name} has no such part"


def _is_a_param(tool: Definition, path: str) -> bool:
    name, _, part = path.partition(".")
    return name in tool.params and part in ("", *PARTS.get(tool.params[name].type or "", ()))


def _in_url(tool: Definition, url: str) -> Iterator[Fault]:
    if not re.fullmatch(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?(?:[/?][^\s#]*)?", url, re.ASCII):
        yield "source.url", "write https://HOST/PATH with a fixed host, and no password, space or #"
        return
    parts = urlsplit(url)
    has_secret = named_in([url, tool.source.headers, tool.source.body], "secret")
    if has_secret and parts.scheme == "http" and parts.hostname not in LOOPBACK:
        yield "source.url", "a secret is sent only over https"
    for name in named_in(parts.path):
        if (param := tool.params.get(name.partition(".")[0])) and param.optional:
            yield "source.url", f"{{{name}}} is optional, so it cannot be in the path"


def _in_request(tool: Definition) -> Iterator[Fault]:
    source = tool.source
    if named_in(source.headers):
        yield "source.headers", "a param cannot fill a header; a secret is written ${NAME}"
    if bare := _UNBRACED_SECRET.search(" ".join([source.url or "", *source.headers.values()])):
        yield "source", f"a secret is written ${{{bare[1]}}}"
    if not all(text.isascii() and text.isprintable() for text in source.headers.values()):
        yield "source.headers", "a header is one line of ASCII"
    sent = named_in([source.url, source.body])
    yield from (("source", f"{{{path}}} is no param") for path in sent if not _is_a_param(tool, path))
    for name in tool.params.keys() - {path.partition(".")[0] for path in sent}:
        yield f"params.{name}", "it is in neither the url nor the body, so every value would get the same answer"
