"""A declared tool, on the interface that the built-in ones have."""

import inspect
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tool_receipts.declared.placeholders import PLACEHOLDER
from tool_receipts.declared.schema import Definition
from tool_receipts.tools.files import file_digest
from tool_receipts.tools.tool import Structured, Tool, Wording

if TYPE_CHECKING:
    from collections.abc import Mapping

    from tool_receipts.declared.binding.slots import Slot
    from tool_receipts.declared.project import Project
    from tool_receipts.tools.binder import Binder
    from tool_receipts.tools.sources import Service


@dataclass(frozen=True, kw_only=True, eq=False)
class DeclaredTool(Tool):
    """Each part loads on first use, so the router never loads a source, nor a tool's function a binder."""

    definition: Definition
    project: "Project"

    @classmethod
    def of(cls, name: str, project: "Project") -> "DeclaredTool":
        definition = project.configuration.tools[name]
        return cls(
            name=name,
            description=definition.description,
            is_personal=any(param.origin for param in definition.params.values()),
            stale_window=timedelta(seconds=definition.stale),
            files=(project.folder / definition.source.file,) if definition.source.file else (),
            definition=definition,
            project=project,
        )

    def revision(self) -> str:
        return self.project.revisions.get(self.name) or self._fingerprint + super().revision()

    @cached_property
    def _fingerprint(self) -> str:
        """Of all that shapes a receipt. Its examples and its description do not."""
        shaping = self.definition.model_dump_json(exclude={"description", "examples"})
        function = self.project.functions.get(self.name)
        code = file_digest(Path(inspect.unwrap(function).__code__.co_filename)) if function else ""
        return sha256((shaping + code).encode()).hexdigest()[:16]

    def shown_examples(self) -> tuple[str, ...]:
        """The first in each language, as it can be asked. With a value left out, it is asked back."""
        first: dict[bool, str] = {}
        for example in self.definition.examples:
            first.setdefault(example.isascii(), example)
        return tuple(map(self._with_samples, first.values()))

    def _with_samples(self, example: str) -> str:
        return PLACEHOLDER.sub(lambda found: self.slots[found["name"]].sample(not example.isascii()), example)

    def choices(self, name: str) -> "Mapping[str, list[str]]":
        """A param's values as they are now, each with its other names."""
        param = self.definition.params[name]
        if not param.listed_in:
            return param.choices or {}
        from tool_receipts.declared.sources.files import column_values

        return column_values(self.project.folder / param.listed_in.file, param.listed_in.column or param.column or name)

    @cached_property
    def money(self) -> dict[str, str]:
        """The values that are money, each with its currency."""
        from tool_receipts.declared.amounts import money_fields

        return money_fields(self.definition)

    @cached_property
    def slots(self) -> "dict[str, Slot]":
        """The params that a question can fill."""
        from tool_receipts.declared.binding.slots import slot_for

        return {name: slot_for(self, name) for name, param in self.definition.params.items() if not param.origin}

    @cached_property
    def binder(self) -> "Binder":
        from tool_receipts.declared.binding.binder import DeclaredBinder

        return DeclaredBinder(self)

    @cached_property
    def structured(self) -> Structured:
        from tool_receipts.declared.arguments import DeclaredArguments

        return DeclaredArguments(self)

    @cached_property
    def service(self) -> "Service[Any]":
        from tool_receipts.declared.sources.service import service_of

        return service_of(self)

    @cached_property
    def wording(self) -> Wording:
        from tool_receipts.declared.wording import DeclaredWording

        return DeclaredWording(self)
