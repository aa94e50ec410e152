"""What was learnt from a configuration's examples. It is kept by their digest, so it is learnt once."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from tool_receipts.declared.binding.vocabulary import Vocabulary
from tool_receipts.declared.placeholders import PLACEHOLDER
from tool_receipts.declared.routing.features import GAP, RARITIES, Vector, unit, weighted
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.normalize.text import fold
from tool_receipts.tools.files import file_digest

if TYPE_CHECKING:
    from tool_receipts.declared.project import Project

FORMAT = 8
"""Raise it with any change to the features or to learning."""


def own_text(tool: DeclaredTool) -> str:
    return "\n".join(map(masked, [*tool.definition.examples, tool.description]))


def masked(example: str) -> str:
    return GAP.join(map(fold, PLACEHOLDER.split(example)[::3]))


class ToolModel:
    """Parsed on first use, since a question concerns only a few of the tools."""

    def __init__(self, tool: DeclaredTool, saved: str) -> None:
        self.tool, self._saved = tool, saved

    @cached_property
    def _learnt(self) -> dict[str, Any]:
        learnt: dict[str, Any] = orjson.loads(self._saved)
        return learnt

    @cached_property
    def weights(self) -> Vector:
        weights: Vector = self._learnt["weights"]
        return weights

    @cached_property
    def examples(self) -> dict[str, Vector]:
        return {example: unit(weighted(masked(example))) for example in self.tool.definition.examples}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(own_text(self.tool), self._learnt["vocabulary"])


class Model:
    def __init__(self, project: "Project") -> None:
        saved = saved_model(project)
        self.index: Mapping[str, Mapping[str, float]] = saved["index"]
        """For each telling feature, its weight in the tools that it speaks for."""
        self._tools = {name: ToolModel(tool, saved["tools"][name]) for name, tool in project.tools.items()}

    def __getitem__(self, name: str) -> ToolModel:
        return self._tools[name]


def model_file(project: "Project") -> Path:
    configuration = project.configuration
    taught = [(name, it.description, it.examples, it.say, [*it.params]) for name, it in configuration.tools.items()]
    digest = sha256(orjson.dumps([sorted(taught), configuration.to_documents, file_digest(RARITIES)])).hexdigest()
    return project.cache / f"routing-{FORMAT}-{digest[:32]}.json"


def saved_model(project: "Project") -> dict[str, Any]:
    file = model_file(project)
    with suppress(OSError, ValueError):
        saved: dict[str, Any] = orjson.loads(file.read_bytes())
        return saved
    from tool_receipts.declared.routing.learning import learn

    saved = learn(project.tools, project.configuration.to_documents)
    project.remember(file, orjson.dumps(saved))
    return saved
