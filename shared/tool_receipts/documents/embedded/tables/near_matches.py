"""Rows that an English question names in other words than the table's, or only in part.

Every word of the question must still stand in the row, above it or in what introduces its table. What is eased is the
other direction: a label may say more than the question does, so long as that cannot make it another item.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tool_receipts.documents.embedded.tables.match import (
    BY_CAPTION,
    BY_CONTEXT,
    BY_SECTION,
    USED,
    Match,
    by_column,
    is_total,
    label_of,
)
from tool_receipts.documents.embedded.tables.question import ROLE, Question, with_roles
from tool_receipts.documents.index_format import Name, Row, Standing
from tool_receipts.documents.terms import concept_spans, is_money, spelt_out, words
from tool_receipts.documents.word_patterns import any_of
from tool_receipts.normalize.money_units import PERCENT
from tool_receipts.normalize.reporting_periods import find_mentions
from tool_receipts.normalize.text import fold

_NEAR, _IMPLIED, _UNSAID, _UNNAMED_COLUMN = 16, 2, 6, 8
"""What it costs to be no exact match, and for each word of a label that the table implies, or that nothing says."""
_ASIDE = re.compile(r"\([^()]*\)")
_QUALIFIER = re.compile(r"[,;]| - | (?:for|from|on|in|to|at|with|under|related|arising|using|during|of|by) ")
_BALANCE = re.compile(r"(?:net |end )?balanc(?: end(?: year| period)?)?")
_MOST_FROM_CONTEXT = 4
_TOTAL, _EXPENSE = "total", "expens"
_WHOLE = ("@total", "@consolidated", "@weighted", "@due")
"""Terms whose words ask for nothing one by one: a weighted average is no average to work out."""


class _Wording(NamedTuple):
    """A label's words, each with the line item that it is part of, or else with itself."""

    core: list[tuple[str, str]]
    qualifier: list[tuple[str, str]]
    """What follows the first comma or preposition."""
    aside: list[tuple[str, str]]
    """What stands in brackets, or only gives a period or a unit."""


def _tagged(terms: list[str]) -> list[tuple[str, str]]:
    return [(term, tag) for tag, start, end in concept_spans(terms) for term in terms[start:end]]


@lru_cache(maxsize=4096)
def _wording(text: str, key: str) -> _Wording:
    folded, kept = fold(text), _vocabulary(key)
    plain = _ASIDE.sub(" ", folded)
    found = find_mentions(plain)
    if found.years or found.days:
        plain = found.rest
    tagged = _tagged(words(plain))
    head = len(words(_QUALIFIER.split(plain)[0]))
    core, qualifier = ([pair for pair in part if pair[0] in kept] for part in (tagged[:head], tagged[head:]))
    return _Wording(core, qualifier, [pair for pair in _tagged(words(folded)) if pair not in core + qualifier])


@lru_cache(maxsize=1024)
def _vocabulary(terms: str) -> frozenset[str]:
    return frozenset(word for term in terms.split() for word in (term, *spelt_out(term)))


def _is_idle(word: str) -> bool:
    return word.isdigit() or with_roles([word])[0] == "#filler" or bool(any_of("implied").fullmatch(word))


class _Account:
    """The question's words, as they are struck out."""

    def __init__(self, question: Question, subject: frozenset[str]) -> None:
        self.left = _tagged(question.words)
        self._said = {each for pair in _tagged([*words(question.folded), USED, *question.spare_words]) for each in pair}
        self._subject = subject
        self.cost, self.is_in_part, self.has_unsaid = _NEAR, False, False

    def strike(self, word: str, tag: str) -> int:
        """One of that word, or all the words of another name for its line item."""
        places = [at for at, (own, _) in enumerate(self.left) if own == word][:1]
        if is_money(tag):
            places += [at for at, (_, own) in enumerate(self.left) if own == tag]
        for at in places:
            self.left[at] = USED, USED
        return len(set(places))

    def name(self, name: Name) -> int | None:
        """How many of its words the question has. None if the others could make it something else."""
        wording = _wording(name.text, " ".join(name.keys))
        named = [pair for part in wording for pair in part if not self._said.isdisjoint(pair)]
        count = sum(not _is_idle(word) and word != _TOTAL for word, _ in named)
        if "net of" in fold(name.text) and "net" not in self._said and set(named) & set(wording.qualifier):
            return None  # "Receivables, net of allowance" is not the allowance.
        for pair in (*wording.core, *wording.qualifier):
            if pair in named:
                continue
            if any_of("decisive").fullmatch(pair[0]):
                return None
            if pair[0] == _TOTAL or _is_idle(pair[0]):
                self.cost += _IMPLIED
            elif pair[0] in self._subject:
                self.cost += _IMPLIED
                self.has_unsaid |= pair in wording.core
            elif count > 1 and pair in wording.qualifier:
                self.cost, self.is_in_part = self.cost + _UNSAID, True
            else:
                return None
        for pair in named:
            self.strike(*pair)
        if count and any_of("outgoing").search(fold(name.text)):
            self.strike(_EXPENSE, _EXPENSE)
        return count

    def _roles(self) -> list[str]:
        return with_roles([tag if tag in _WHOLE else word for word, tag in self.left])

    def explain(self, vocabulary: frozenset[str], price: int) -> int:
        unexplained = set(self._roles()) - {USED}
        found = [pair for pair in self.left if not unexplained.isdisjoint(pair) and not vocabulary.isdisjoint(pair)]
        self.left = [(USED, USED) if pair in found else pair for pair in self.left]
        self.cost += price * len(found)
        return len(found)

    def roles(self) -> list[str] | None:
        """None if a word is left that asks for nothing."""
        roles = [term for term in self._roles() if term != USED]
        return [role[1:] for role in roles] if all(role.startswith(ROLE) for role in roles) else None


def _is_decisive(name: Name) -> bool:
    return any(map(any_of("decisive").fullmatch, words(fold(name.text))))


def _is_a_balance(row: Row) -> bool:
    """ "Balance at end of year" is that of whatever its table is about."""
    return len(row.labels) == 1 and bool(_BALANCE.fullmatch(row.labels[0].keys[0]))


def _match(row: Row, column: list[Name], question: Question) -> tuple[_Account, list[str], bool] | None:
    section = _vocabulary(" ".join([*row.section.keys, *words(fold(row.section.text))]))
    caption, context = _vocabulary(row.caption), _vocabulary(row.context)
    account = _Account(question, section | caption | context)
    in_labels: list[int | None] = [0] if is_total(row) else [account.name(name) for name in row.labels]
    is_a_balance = _is_a_balance(row) and None not in in_labels
    in_headers = [account.name(name) for name in column]
    unnamed = [name for name, count in zip(column, in_headers, strict=True) if count is None]
    # A header over several columns may go unsaid, if the column's own is named.
    is_other_column = unnamed and (unnamed[-1] is column[-1] or any(_is_decisive(name) for name in unnamed))
    is_a_guess = column and not any(in_headers) and any(cell.column != column for cell in row.cells)
    if (
        is_other_column
        or (is_a_guess and "@total" not in column[-1].keys)
        or not (any(in_labels) or is_total(row) or is_a_balance)
    ):
        return None
    account.cost += _UNNAMED_COLUMN * (in_headers.count(0) + len(unnamed) + in_labels.count(None))
    says_total = is_total(row) and account.strike(_TOTAL, _TOTAL)
    is_named = bool(account.explain(_vocabulary(row.source.names), 0))
    around = account.explain(section, BY_SECTION)
    around += account.explain(caption, BY_CAPTION)
    from_context = account.explain(context, BY_CAPTION + BY_SECTION)
    around += from_context
    roles = account.roles()
    if roles is None or from_context > _MOST_FROM_CONTEXT + 2 * (any(in_labels) or is_a_balance):
        return None
    if from_context and account.has_unsaid:
        return None  # "Options exercised" are not "options outstanding", though the introduction has both words.
    if is_a_balance and not any(in_labels):
        account.cost += BY_CAPTION
    if is_total(row) and not (says_total or any(in_headers)):
        # The foot of a table is what its title names, but a question that says less than "total" may want any row.
        account.cost += BY_CONTEXT
    return (account, roles, is_named) if any(in_labels) or any(in_headers) or around else None


def near_matches_in(row: Row, question: Question) -> Iterator[Match]:
    if not all(name.text.isascii() or name.keys[0].isascii() for name in row.labels):
        return
    for column, cells in by_column(row):
        if found := _match(row, column, question):
            account, roles, is_named = found
            if "percent" not in roles and any(cell.unit != PERCENT for cell in row.cells):
                cells = [cell for cell in cells if cell.unit != PERCENT or "change" in cell.marks]
            # A sentence that says more than the question is better quoted whole.
            if cells and not (row.standing == Standing.PROSE and account.is_in_part):
                label, rows = label_of([*row.labels, *column]), [row] * len(cells)
                yield Match(rows, cells, label, account.cost, frozenset(roles), 0, is_named, account.is_in_part)


def _words_of(names: Iterable[Name]) -> Counter[str]:
    return Counter(word for name in names for word in words(fold(name.text)))


def leaves_a_sibling_unsaid(match: Match, question: Question, rows: list[Row]) -> bool:
    """In "non-vested shares vested", the word that is said again names another row, though the title has it too."""
    own = match.row
    again = (Counter(question.words) - _words_of([*own.labels, own.section])) & _words_of(own.labels)
    siblings = (row for row in rows if row.table_id == own.table_id)
    labels = (_words_of(row.labels) for row in siblings if row.labels != own.labels and not is_total(row))
    return bool(again) and "percent" not in match.roles and any(label <= again for label in labels)


def is_about_other_rows(match: Match, question: Question, rows: list[Row]) -> bool:
    """A total that only its table's introduction ties to the question, whose words name some of the rows above it."""
    own = match.row
    if match.cost < BY_CONTEXT or not is_total(own):
        return False
    above = {word for name in (own.section, *match.cells[0].column) for word in words(fold(name.text))}
    asked = {word for word in question.words if word not in above and not with_roles([word])[0].startswith(ROLE)} - {
        _TOTAL
    }
    siblings = (row for row in rows if row.table_id == own.table_id and not is_total(row))
    labels = ({word for name in row.labels for word in words(fold(name.text))} for row in siblings)
    return len(asked) > 1 and any(asked <= label and "other" not in label for label in labels)
