"""Puts a declared tool's receipts into words: by its `say`, or else as a list of fields."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.declared.placeholders import IN_SAY, PARTS, field_at, part_of, with_params
from tool_receipts.declared.routing.features import is_chinese
from tool_receipts.declared.tool import DeclaredTool
from tool_receipts.language import traditional
from tool_receipts.messages import Messages
from tool_receipts.tools.tool import Result

MESSAGES = Messages(__file__)
_MOST_ITEMS = 20
_LONGEST_TEXT = 500
_DEEPEST = 3
_A_NUMBER = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?")
# With a line break a source could pass its text off as a line of ours, and with an escape it could drive a terminal.
_PRINTABLE = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


class DeclaredWording:
    def __init__(self, tool: DeclaredTool) -> None:
        self._tool, self._definition = tool, tool.definition

    def say(self, sheet: Sheet, results: Sequence[Result]) -> None:
        template = self._definition.say.get("zh" if sheet.chinese else "en")
        for call, receipt in results:
            if template:
                self._say_filled(sheet, template, receipt)
            else:
                sheet.tell(MESSAGES.listing, subject=self.subject(sheet, receipt), fields=_fields(sheet, receipt))
            if self._definition.as_of:
                sheet.say_once(sheet.phrase(MESSAGES.as_of, moment=sheet.sentence(receipt["as_of"])))
            if "name" in call.value:
                self._keep_amount(sheet, call, receipt)

    def _keep_amount(self, sheet: Sheet, call: Evidence, receipt: Evidence) -> None:
        """For the calls that take it."""
        field = call.value["focus"][0]
        amount = field_at(receipt["value"], field) or _only_field(receipt)
        if amount and _A_NUMBER.fullmatch(digits := str(amount.value)):
            sheet.keep(
                call, Evidence(digits, amount.pointer, with_params(self._tool.money[field], call.value["params"]))
            )
        else:
            sheet.say_once(sheet.phrase(MESSAGES.no_amount, field=_own_words(sheet, field)))

    def subject(self, sheet: Sheet, call: Evidence) -> str:
        description, params = self._definition.description.rstrip(".。"), call["params"]
        # A name belongs to no language.
        title = _own_words(sheet, description if is_chinese(description) == sheet.chinese else call.value["tool"])
        if not params.value:
            return title
        return sheet.phrase(MESSAGES.qualified, text=title, params=_pairs(sheet, params, params.value))

    def _say_filled(self, sheet: Sheet, template: str, receipt: Evidence) -> None:
        pieces, at, unsaid = [], 0, dict(receipt.value["params"])
        for found in IN_SAY.finditer(template):
            pieces += [_own_words(sheet, template[at : found.start()]), self._filling(sheet, found, receipt)]
            unsaid.pop(found["name"].partition(".")[0], None)
            at = found.end()
        text = "".join(pieces) + _own_words(sheet, template[at:])
        if unsaid:
            # The reading is always said back, even where the author left it out.
            text = sheet.phrase(MESSAGES.qualified, text=text, params=_pairs(sheet, receipt["params"], unsaid))
        sheet.say_once(text)

    def _filling(self, sheet: Sheet, found: re.Match[str], receipt: Evidence) -> str:
        name, _, part = found["name"].partition(".")
        declared = self._definition.value
        if name in self._definition.params and not (isinstance(declared, dict) and name in declared):
            evidence = receipt["params"].get(name)
            if evidence and (spoken := self._in_the_askers_language(sheet, name, evidence.value)):
                return spoken
            if evidence and part:
                return sheet.quote(evidence, part_of(evidence.value, part))
            if evidence and self._definition.params[name].type == "period":
                return _period(sheet, evidence)
        else:
            evidence = field_at(receipt["value"], found["name"])
        if evidence is None:
            return sheet.phrase(MESSAGES.absent)
        if type(evidence.value) in (int, float):
            places = int(found["places"]) if found["places"] else None
            return sheet.number(evidence, places, grouped=bool(found["grouped"]))
        return _shown(sheet, evidence)

    def _in_the_askers_language(self, sheet: Sheet, name: str, value: object) -> str | None:
        param = self._definition.params[name]
        is_named = param.choices or param.listed_in or param.type == "place"
        if not (is_named and isinstance(value, str) and value.isascii() == sheet.chinese):
            return None
        from tool_receipts.declared.binding.kinds import translated

        other = translated(value, (param.choices or {}).get(value, ()), sheet.chinese)
        return other and _own_words(sheet, other)


def _period(sheet: Sheet, period: Evidence) -> str:
    start, end = (part_of(period.value, part) for part in PARTS["period"])
    first = sheet.quote(period, start)
    return first if start == end else sheet.phrase(MESSAGES.period, start=first, end=sheet.quote(period, end))


def _only_field(receipt: Evidence) -> Evidence | None:
    """Where one unit stands for a whole row: the one column that is no param's."""
    value, fields = receipt["value"], receipt.value
    if not (isinstance(value.value, dict) and isinstance(fields["unit"], str)):
        return None
    news = [key for key, field in value.value.items() if field not in fields["params"].values()]
    return value[news[0]] if len(news) == 1 else None


def _own_words(sheet: Sheet, text: str) -> str:
    """The configuration's words. With a digit they are sealed as a remark, since every figure needs a claim."""
    if not re.search(r"\d", text):
        return text
    text = traditional(text) if sheet.asker.lang == "zh-Hant" else text
    if text not in sheet.remarks:
        sheet.remark(text)
    return sheet.sentence(Evidence(sheet.remarks, "/remarks")[sheet.remarks.index(text)])


def _fields(sheet: Sheet, receipt: Evidence) -> str:
    value, params, unit = receipt["value"], receipt.value["params"], receipt.get("unit")
    if not isinstance(value.value, dict):
        return _measured(sheet, value, unit)
    news = [key for key, field in value.value.items() if key not in params or params[key] != field]
    return _pairs(sheet, value, news or value.value, unit)


def _pairs(sheet: Sheet, fields: Evidence, keys: Iterable[str], units: Evidence | None = None, depth: int = 0) -> str:
    def pair(key: str) -> str:
        unit = units.get(key) if units and isinstance(units.value, dict) else units
        label = _own_words(sheet, " ".join(_PRINTABLE.findall(key[:_LONGEST_TEXT])))
        return f"{label} {_measured(sheet, fields[key], unit, depth + 1)}"

    return _listed(sheet, map(pair, keys))


def _measured(sheet: Sheet, value: Evidence, unit: Evidence | None, depth: int = 0) -> str:
    shown = _shown(sheet, value, depth)
    return f"{shown} {sheet.name(unit)}" if unit and isinstance(unit.value, str) else shown


def _listed(sheet: Sheet, items: Iterable[str]) -> str:
    shown = list(islice(items, _MOST_ITEMS + 1))
    return sheet.join([*shown[:-1], sheet.phrase(MESSAGES.more)] if len(shown) > _MOST_ITEMS else shown)


def _shown(sheet: Sheet, evidence: Evidence, depth: int = 0) -> str:
    value = evidence.value
    if isinstance(value, bool):
        return sheet.phrase(MESSAGES.yes if value else MESSAGES.no)
    if isinstance(value, int | float):
        # 2027 and 10086 may be a year and an extension.
        return sheet.number(evidence, grouped=False)
    if not value:
        return sheet.phrase(MESSAGES.none if value == [] else MESSAGES.absent)
    if isinstance(value, str):
        lines = [sheet.quote(evidence, line) for line in _PRINTABLE.findall(value[:_LONGEST_TEXT])]
        return " ".join([*lines, sheet.phrase(MESSAGES.more)] if len(value) > _LONGEST_TEXT else lines)
    if depth > _DEEPEST:
        return sheet.phrase(MESSAGES.more)
    if isinstance(value, list):
        return _listed(sheet, (_shown(sheet, item, depth + 1) for item in evidence))
    return f"({_pairs(sheet, evidence, value, depth=depth)})"
