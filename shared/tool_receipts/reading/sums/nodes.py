"""A sum as a tree, and how it becomes a plan's formula."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from tool_receipts.calculations.algebra import OPERATIONS
from tool_receipts.calculations.quantity import Quantity
from tool_receipts.schemas.formula import Formula, Operand, Step


class Node(NamedTuple):
    """An operation on other nodes. With no operation it is a figure: the question's, or else the documents'."""

    op: str = ""
    of: tuple["Node", ...] = ()
    value: str = ""
    unit: str | None = None

    @property
    def number(self) -> Decimal | None:
        return Decimal(self.value) if self.value else None


CITED = Node()

Results = dict[str, Node]
"""What is answered, by the names that `compose.working` has words for. The thing asked for comes first."""


def figure(value: Decimal | int, unit: str | None = None) -> Node:
    return Node("", (), f"{Decimal(value):f}", unit)


def step(op: str, *of: Node) -> Node:
    return Node(op, of)


def conversion(amount: Node, unit: str, *own_rate: Node) -> Node:
    return Node("convert", (amount, *own_rate), unit=unit)


def unit_of(node: Node) -> str | None:
    """Of an amount that steps have only added to or taken parts of."""
    units = (unit_of(each) for each in node.of)
    return node.unit if node.unit and node.unit != "%" else next(filter(None, units), None)


def worked_out(node: Node) -> Quantity:
    """For a step that depends on how large the amount is. Raises CalculationError."""
    return OPERATIONS[node.op](*map(worked_out, node.of)) if node.op else Quantity(node.value, node.unit)


def leaves(node: Node) -> list[Node]:
    return [leaf for operand in node.of for leaf in leaves(operand)] if node.op else [node]


def total(*terms: Node) -> Node:
    return terms[0] if len(terms) == 1 else step("add", *terms)


def times(node: Node, multiplier: int, divisor: int = 1) -> Node:
    """In as few steps as will do: twelve months in a year are one multiplication."""
    if multiplier % divisor == 0:
        return node if multiplier == divisor else step("multiply", node, figure(multiplier // divisor))
    if divisor % multiplier == 0:
        return step("divide", node, figure(divisor // multiplier))
    return step("divide", step("multiply", node, figure(multiplier)), figure(divisor))


def formula_of(results: Mapping[str, Node], scale: str = "") -> Formula:
    """A step that several results share is taken once."""
    steps: list[Step] = []
    # By identity, since hashing a tree whose branches are shared would walk each branch again.
    places: dict[int, int] = {}

    def operand(node: Node) -> Operand:
        if node.op:
            return {"step": place(node)}
        given: Operand = {"value": node.value} if node.value else {}
        return given | {"unit": node.unit} if node.unit else given

    def place(node: Node) -> int:
        if id(node) not in places:
            made: Step = {"op": node.op, "of": [operand(each) for each in node.of]}
            if node.unit:
                made["to"] = node.unit
            if made not in steps:
                steps.append(made)
            places[id(node)] = steps.index(made)
        return places[id(node)]

    named = {name: place(node) for name, node in results.items()}
    return {"steps": steps, "results": named, "scale": scale} if scale else {"steps": steps, "results": named}
