"""Reads arithmetic that is written out, in symbols or in words, with the usual precedence."""

from decimal import Decimal

from tool_receipts.reading.sums.nodes import Node, figure, step
from tool_receipts.reading.sums.terms import Term, term_at

_BINDING = {"add": 1, "subtract": 1, "multiply": 2, "divide": 2, "remainder": 2, "power": 4}
_OF = 3
"""The binding of "15% of 80", and of a sign: −2² is −4."""
_DEEPEST = 20
_OPENING = ("the", "dash", "negative", "open", "function", "verb", "gathering", "ordinal", "left")


class _NoExpressionError(Exception):
    pass


class _Parser:
    def __init__(self, terms: list[Term], start: int) -> None:
        self._terms, self.at, self._depth = terms, start, 0

    def _ahead(self, offset: int = 0) -> Term:
        return term_at(self._terms, self.at + offset)

    def _skip(self, *tags: str) -> bool:
        is_there = self._ahead().has(*tags)
        self.at += is_there
        return is_there

    def expression(self, least: int = 0) -> Node:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise _NoExpressionError
        left = self._with_suffixes(self._operand())
        while (found := self._operator(left)) and found[1] > least:
            op, binding, length = found
            back = self.at
            self.at += length
            try:
                right = self.expression(binding - (op == "power"))
            except _NoExpressionError:
                self.at = back
                break
            if op == "power":
                self._skip("power_end")
            left = _applied(op, left, right)
        self._depth -= 1
        return left

    def _operator(self, left: Node) -> tuple[str, int, int] | None:
        """The operation that comes next, how tightly it binds and how many terms say it."""
        term, following = self._ahead(), self._ahead(1)
        if term.has("dash"):
            return "subtract", 1, 1
        if term.has("open") and self._ahead(-1).has("close", "number"):
            return "multiply", 2, 0
        if term.text == "of" and (self._ahead(-1).has("part") or left.op == "divide"):
            return "multiply", _OF, 1
        if term.text == "的" and (following.has("part") or self._ahead(2).has("fold")):
            return "multiply", 2, 1
        op = "divide" if term.has("over") and following.tags.keys() == {"number"} else term.tags.get("operator")
        return (op, _BINDING[op], 1) if op else None

    def _operand(self) -> Node:
        self._skip("the")
        term = self._ahead()
        self.at += 1
        if term.has("dash", "negative"):
            return step("multiply", figure(-1), self.expression(_OF))
        if term.has("open"):
            inner = self.expression()
            if not self._skip("close"):
                raise _NoExpressionError
            return inner
        if term.has("function"):
            self._skip("of")
            return _function(term.tags["function"], self.expression(_OF))
        if term.text.startswith("remainder"):
            division = self.expression()
            if division.op != "divide":
                raise _NoExpressionError
            return step("remainder", *division.of)
        if term.has("verb", "gathering"):
            return self._with_verb(term.tags.get("verb") or term.tags["gathering"])
        degree = figure(int(term.tags["ordinal"])) if term.has("ordinal") else term.node
        if degree is None:
            raise _NoExpressionError
        self._skip("th")
        if self._skip("root_of"):
            return step("root", self.expression(_OF), degree)
        if term.has("ordinal") and not self._ahead(-2).has("operator") and not self._ahead(-3).has("operator"):
            raise _NoExpressionError
        self._skip("fold")
        return degree

    def _with_verb(self, op: str) -> Node:
        """As in "multiply 6 by 7", "subtract 85 from 997" and "the sum of 1, 2 and 3"."""
        is_a_verb = self._ahead(-1).has("verb")
        self._skip("of")
        operands = [self.expression()]
        while self._ahead().has("and", "by", "from", "to", "comma") and self._ahead(1).has("number", "part", "and"):
            if self._ahead().has("to") and not is_a_verb:
                raise _NoExpressionError  # "The sum of 1 to 100."
            is_turned = op == "subtract" and self._ahead().has("from")
            self.at += 1 + self._ahead(1).has("and")
            operands.insert(0 if is_turned or self._ahead(-1).has("to") else len(operands), self.expression())
        if len(operands) < 2 or (len(operands) > 2 and op not in ("add", "multiply")):
            raise _NoExpressionError
        result = operands[0]
        for operand in operands[1:]:
            result = _applied(op, result, operand)
        return result

    def _with_suffixes(self, node: Node) -> Node:
        """3 squared, 5!, 4的平方根, 1.08的12次方, 8开三次方."""
        while True:
            skipped = int(self._ahead().text == "的")
            term, then = self._ahead(skipped), self._ahead(skipped + 1)
            if term.has("exponent"):
                node, length = step("power", node, figure(int(term.tags["exponent"]))), 1
            elif term.has("suffix") or (term.text == "!" and self._is_factorial()):
                node, length = _function(term.tags.get("suffix", "factorial"), node), 1
            elif term.text == "开" and then.node and self._ahead(skipped + 2).has("degree_end"):
                node, length = step("root", node, then.node), 3
            elif skipped and term.node and then.has("degree_end"):
                node, length = step(then.tags["degree_end"], node, term.node), 2
            else:
                return node
            self.at += skipped + length

    def _is_factorial(self) -> bool:
        """The ! that ends "what is 2 + 3!" may only exclaim."""
        is_alone = sum(term.has("number") for term in self._terms) == 1
        goes_on = self._ahead(1).has("operator", "close", "equals") or self._ahead(-2).text.endswith("!")
        return self._ahead(-1).end == self._ahead().start and (is_alone or goes_on or self._has_earlier_factorial())

    def _has_earlier_factorial(self) -> bool:
        return any(term.text == "!" for term in self._terms[1 : self.at])


def _function(name: str, argument: Node) -> Node:
    op, _, setting = name.partition(" ")
    return step(op, argument, figure(Decimal(setting))) if setting else step(op, argument)


def _applied(op: str, left: Node, right: Node) -> Node:
    if op in ("add", "subtract") and right.unit == "%" and left.unit != "%":
        return step(op, left, step("multiply", left, right))  # 200 + 10% is 220, as on a pocket calculator.
    return step(op, *left.of, right) if op == left.op == "add" else step(op, left, right)


def expression_at(terms: list[Term], start: int) -> tuple[Node, int] | None:
    """The longest expression that starts at a term and has an operation in it, and the index after its end."""
    if not (terms[start].node or terms[start].has(*_OPENING)):
        return None
    parser = _Parser(terms, start)
    try:
        node = parser.expression()
    except _NoExpressionError:
        return None
    return (node, parser.at) if node.op and (parser.at > start + 1) else None
