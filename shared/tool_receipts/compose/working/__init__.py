"""Runs a plan's formula as recorded calculations, and says the results with their working."""

from decimal import Decimal
from itertools import starmap

from tool_receipts.calculations.algebra import MOST_DIGITS, PERCENT, OutOfRangeError, ZeroDivisorError, sure_digits
from tool_receipts.calculations.quantity import CalculationError, rounded, to_decimal
from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.language import Words
from tool_receipts.messages import Messages
from tool_receipts.normalize.currencies import currency, name_of
from tool_receipts.schemas.formula import DATE, Step

MESSAGES = Messages(__file__)

_LISTS = {"add": " + ", "mean": ", ", "median": ", "}
_SIGNIFICANT_DIGITS = 6
_LONGEST_EXACT = 10
_CENTS = 2
_SMALL_CHANGE = Decimal("0.1")
_ANSWERS = {"is_equal": (0,), "is_more": (1,), "is_less": (-1,), "is_at_least": (0, 1), "is_at_most": (-1, 0)}
_SIGNED = ("change", "left", "short", "excess", "first_excess", "yearly_change", "revalued")
_SIGNS = {-1: "<", 0: "=", 1: ">"}


def refusal(error: CalculationError) -> Words:
    """Why a formula has no result."""
    if isinstance(error, ZeroDivisorError):
        return MESSAGES.zero_divisor
    return MESSAGES.out_of_range if isinstance(error, OutOfRangeError) else MESSAGES.undefined


def no_single_figure() -> Words:
    """Why steps on the documents' figure cannot start."""
    return MESSAGES.no_single_figure


def _decimals(number: Decimal) -> int:
    return max(0, -int(number.as_tuple().exponent))


class Working:
    """A unit is a currency, by its code or as the asker wrote it. A subclass may know other units, and convert."""

    def __init__(self, sheet: Sheet, formula: Evidence, cited: Evidence | None = None) -> None:
        self.sheet, self.formula, self._cited = sheet, formula, cited
        self._steps: list[tuple[str, list[Evidence], Evidence]] = []
        self._decided_places: dict[tuple[str, str | None], int] = {}

    def convert(self, amount: Evidence, target: str) -> Evidence:
        raise CalculationError("there is nothing to convert with")

    def with_unit(self, figure: str, unit: str) -> str:
        if unit == "day":
            return self.sheet.phrase(MESSAGES.days, figure=figure)
        if currency(unit):
            return f"{figure} {name_of(unit).zh if self.sheet.chinese else unit}"
        return f"{figure} {unit}" if unit.isalpha() else f"{unit}{figure}"

    def minor_unit(self, unit: str) -> int | None:
        known = currency(unit)
        return known.minor_unit if known else _CENTS

    def say(self) -> None:
        """Raises CalculationError before anything is said."""
        sheet, (results, lines) = self.sheet, self.work()
        is_one_line = [*self.formula.value["results"]] == ["result"] and len(lines) == 1
        said = zip(self.formula.value["results"], lines if is_one_line else results, strict=True)
        sheet.tell(MESSAGES.sentence, text=sheet.phrase(MESSAGES.separator).join(starmap(self._scaled, said)))
        if not is_one_line:
            self.tell_working(lines)

    def _scaled(self, name: str, said: str) -> str:
        """With the amount again, if it is wanted in 万 or in millions."""
        if "scale" not in self.formula.value or self.value_of(name).unit == PERCENT:
            return said
        scale = self.formula["scale"]
        scaled = self.sheet.calculate("in_scale", self.value_of(name), scale).measured_in(None)
        figure = self.shown(scaled, magnitude=name in _SIGNED)
        about = figure if self.is_exact(scaled) else self.sheet.phrase(MESSAGES.about, figure=figure)
        return self.sheet.phrase(MESSAGES[f"in_{scale.value}"], said=said, figure=about)

    def tell_working(self, lines: list[str]) -> None:
        self.sheet.tell(MESSAGES.working, steps=self.sheet.phrase(MESSAGES.separator).join(lines))

    def work(self) -> tuple[list[str], list[str]]:
        """The results in words, and each step in symbols."""
        for step in self.formula["steps"]:
            op, operands = step.value["op"], [self._operand(operand) for operand in step["of"]]
            self._steps.append((op, operands, self._run(step.value, operands)))
        results = [self._result(name, at) for name, at in self.formula.value["results"].items()]
        return results, [self._line(*step) for step in self._steps if step[0] not in _ANSWERS]

    def value_of(self, name: str) -> Evidence:
        return self._steps[int(self.formula.value["results"][name])][2]

    def _operand(self, operand: Evidence) -> Evidence:
        if "step" in operand.value:
            return self._steps[int(operand.value["step"])][2]
        if "value" not in operand.value and self._cited:
            return self._cited
        if operand.value.get("unit") != DATE and abs(to_decimal(operand.value["value"]).adjusted()) >= MOST_DIGITS:
            raise OutOfRangeError("a figure is out of range")
        return operand["value"].measured_in(operand.value.get("unit"))

    def _run(self, step: Step, operands: list[Evidence]) -> Evidence:
        op = step["op"]
        if op == "convert" and len(operands) == 1:
            return self.convert(operands[0], step["to"])
        return self.sheet.calculate("subtract" if op in _ANSWERS else op, *operands)

    def _result(self, name: str, at: int) -> str:
        sheet, (op, operands, result) = self.sheet, self._steps[at]
        if op in _ANSWERS:
            first, second = (sure_digits(to_decimal(operand.value)) for operand in operands)
            is_nil = first == second and operands[0].unit == operands[1].unit
            order = 0 if is_nil else int(to_decimal(result.value).compare(0))
            relation = f" {_SIGNS[order]} ".join(map(self.shown, operands))
            return sheet.phrase(MESSAGES.yes if order in _ANSWERS[op] else MESSAGES.no, relation=relation)
        if name == "divisible":
            return sheet.phrase(MESSAGES.indivisible if to_decimal(result.value) else MESSAGES.divisible)
        name = name.rstrip("_0123456789")
        if name == "first_excess" and not to_decimal(result.value):
            return sheet.phrase(MESSAGES.equal)
        is_told_in_words = name in _SIGNED
        if is_told_in_words and to_decimal(result.value) < 0:
            name += "_negative"
        figure = self.shown(result, magnitude=is_told_in_words)
        about = figure if self.is_exact(result) else sheet.phrase(MESSAGES.about, figure=figure)
        return sheet.phrase(MESSAGES[name], figure=about)

    def _line(self, op: str, operands: list[Evidence], result: Evidence) -> str:
        if op == "days_between":
            first, last = map(self.sheet.date, operands)
            return self.sheet.phrase(MESSAGES.op_days_between, a=first, b=last, days=self.shown(result))
        shown = [self.shown(it) for it in operands]
        if op == "convert" and len(operands) > 1:
            shown[1] = self._stated_rate(operands[1])
            op = "multiply" if (operands[1].unit or "")[-3:] == result.unit else "divide"
        elif op == "logarithm" and len(operands) == 1:
            op = "natural_logarithm"
        elif op == "root" and operands[1].value == "2":
            op = "square_root"
        if op != "convert":
            shown = [f"({text})" if it.value[0] == "-" else text for text, it in zip(shown, operands, strict=True)]
        values = dict(zip("abc", shown, strict=False)) | {"all": _LISTS.get(op, "").join(shown)}
        # The 1 of (1 + r) is the formula's own, so the formula is its evidence.
        values["one"] = self.sheet.one(self.formula["steps"][0]["op"])
        is_exchanged = op == "convert" and self.minor_unit(result.unit or "") is not None
        sign = "=" if all(map(self.is_exact, (*operands, result))) and not is_exchanged else "≈"
        return f"{self.sheet.phrase(MESSAGES[f'op_{op}'], **values)} {sign} {self.shown(result)}"

    def _stated_rate(self, rate: Evidence) -> str:
        """Its label says how many units it is for: 100JPY/CNY."""
        label = Evidence(rate.unit, rate.pointer.removesuffix("value") + "unit")
        number, count = self.sheet.number(rate), label.value.partition("/")[0][:-3]
        return f"({number} ÷ {self.sheet.quote(label, count)})" if count else number

    def _places(self, figure: Evidence) -> int:
        key = figure.pointer, figure.unit
        if key not in self._decided_places:
            self._decided_places[key] = self._decide_places(figure)
        return self._decided_places[key]

    def _decide_places(self, figure: Evidence) -> int:
        """An inexact result shows six significant digits and at least two decimals, or money's minor unit."""
        number = to_decimal(figure.value)
        if not figure.pointer.startswith("/calculations/"):
            return _decimals(number)
        exact = _decimals(sure_digits(number))
        minor = self.minor_unit(figure.unit) if figure.unit not in (None, PERCENT) and figure.unit else None
        if minor is not None and (exact <= minor or abs(number) >= _SMALL_CHANGE):
            return minor if exact or currency(figure.unit or "") else 0
        is_short = exact <= _CENTS or exact + 2 * max(0, number.adjusted()) < _LONGEST_EXACT
        return exact if is_short else max(_CENTS, _SIGNIFICANT_DIGITS - 1 - number.adjusted())

    def is_exact(self, figure: Evidence) -> bool:
        number = to_decimal(figure.value)
        return rounded(number, self._places(figure)) == sure_digits(number)

    def shown(self, figure: Evidence, *, magnitude: bool = False) -> str:
        number = (self.sheet.magnitude if magnitude else self.sheet.number)(figure, self._places(figure))
        if figure.unit is None:
            return number
        return f"{number}%" if figure.unit == PERCENT else self.with_unit(number, figure.unit)
