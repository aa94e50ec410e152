"""A sum as a plan holds it: whitelisted operations on the question's figures, never code."""

from typing import NotRequired

from typing_extensions import TypedDict

DATE = "date"
"""The unit of an operand that is a day, in ISO form."""


class Operand(TypedDict):
    """A figure of the question's, or what an earlier step gave. With neither, it is the amount that the call takes."""

    value: NotRequired[str]
    unit: NotRequired[str]
    step: NotRequired[int]


class Step(TypedDict):
    op: str
    """The name of a calculation."""
    of: list[Operand]
    to: NotRequired[str]
    """For `convert`: the unit wanted. The factor is a receipt's, unless a second operand gives the asker's own."""


class Formula(TypedDict):
    steps: list[Step]
    results: dict[str, int]
    """What is answered, the thing asked for first: each name with the step that gives it."""
    scale: NotRequired[str]
    """A power of ten that the amounts among the results are also said in."""
