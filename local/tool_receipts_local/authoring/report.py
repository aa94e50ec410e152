"""How well each declared tool's examples tell it from the others, and what else its author should know."""

import datetime as dt
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tool_receipts.app import App, built_in_tools
from tool_receipts.asker import Asker
from tool_receipts.declared.binding.calls import label
from tool_receipts.declared.placeholders import PLACEHOLDER, secrets_of
from tool_receipts.declared.project import Project
from tool_receipts.declared.routing.features import is_chinese
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.schemas.plan import Plan
from tool_receipts.understanding import Reader, understand

_FOLDS = 4
_ENOUGH_EXAMPLES = 5
_ASKER = Asker(dt.datetime(2027, 1, 4, tzinfo=dt.UTC), "UTC", "en", user="someone")


class ToolReport(NamedTuple):
    name: str
    examples: int
    found: int
    """The examples that reach it when they are left out of learning, as a new question would."""
    problems: list[str]
    """Each gives wrong answers as things stand."""
    advice: list[str]


def reports(app: App, project: Project) -> Iterator[ToolReport]:
    reader = Reader(app.toolbox, project.chooser)
    unseen = _when_left_out(app, project)
    shadowed = {tool.name for tool in built_in_tools()} - set(project.configuration.disable)
    built_in = [tool for tool in app.toolbox.values() if tool.name not in project.tools]
    taken = [(_plan(reader, text), tool.name, text) for tool in built_in for text in tool.examples]
    for name, tool in project.tools.items():
        examples = tool.definition.examples
        problems = [problem for example in examples if (problem := _collision(reader, tool, example))]
        problems += [f"it takes {owner}'s question “{text}”" for plan, owner, text in taken if _taker(plan) == name]
        went = {example: unseen[name, example] for example in examples if (name, example) in unseen}
        advice = [f"left out, “{text}” goes to {to or 'the documents'}" for text, to in went.items() if to != name]
        advice += [f"it takes the place of the built-in {name}"] * (name in shadowed)
        yield ToolReport(name, len(examples), [*went.values()].count(name), problems, [*advice, *_advice(tool)])


def _advice(tool: DeclaredTool) -> Iterator[str]:
    chinese = list(map(is_chinese, tool.definition.examples))
    for language, count in (("Chinese", chinese.count(True)), ("English", chinese.count(False))):
        if not count:
            yield f"it has no example in {language}, so no question in {language} reaches it"
        elif count < _ENOUGH_EXAMPLES:
            yield f"with {count} in {language}, only questions close to them reach it; write ten or more"
    for name, slot in tool.slots.items():
        if any(chinese) and slot.is_required and "zh" not in slot.param.ask and not is_chinese(label(slot).zh):
            yield f"params.{name} has no ask.zh, so a question in Chinese that lacks it is asked for “{name}”"
    yield from (f"{secret} is not set here" for secret in secrets_of(tool.definition) if not os.environ.get(secret))


def _plan(reader: Reader, question: str) -> Plan:
    return understand(reader, question, [], _ASKER)


def _taker(plan: Plan) -> str | None:
    return plan["calls"][0]["tool"] if plan["calls"] else None


def _as_asked(tool: DeclaredTool, example: str) -> str:
    """With a value where one is known. Otherwise the question leaves it out, which is the harder test."""
    samples = {name: next(iter(tool.choices(name)), slot.param.default or "") for name, slot in tool.slots.items()}
    return PLACEHOLDER.sub(lambda found: samples[found["name"]] or "…", example)


def _collision(reader: Reader, tool: DeclaredTool, example: str) -> str | None:
    question = _as_asked(tool, example)
    plan, choice = _plan(reader, question), tool.project.chooser.choice_of(tool.name, reader.read(question))
    if _taker(plan) != tool.name:
        return f"“{example}” goes to {_taker(plan) or 'the documents'}: {plan['why']}"
    return f"“{example}” is too close to call against {choice.rival}" if choice and choice.rival else None


def _when_left_out(app: App, project: Project) -> dict[tuple[str, str], str | None]:
    """Where each example goes when a quarter of the examples, it among them, are not learnt from."""
    went: dict[tuple[str, str], str | None] = {}
    for fold in range(_FOLDS):
        definitions, held = dict(project.configuration.tools), []
        for name, tool in project.tools.items():
            examples = tool.definition.examples
            if kept := [example for at, example in enumerate(examples) if at % _FOLDS != fold]:
                definitions[name] = tool.definition.model_copy(update={"examples": kept})
                held += [(tool, example) for example in examples[fold::_FOLDS]]
        with TemporaryDirectory() as cache:
            configuration = project.configuration.model_copy(update={"tools": definitions})
            partial = replace(project, configuration=configuration, cache=Path(cache))
            reader = Reader({**app.toolbox, **partial.tools}, partial.chooser)
            went |= {(tool.name, text): _taker(_plan(reader, _as_asked(tool, text))) for tool, text in held}
    return went
