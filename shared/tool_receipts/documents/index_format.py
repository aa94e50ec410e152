"""The index on disk and in S3.

    current.json                  names the version in use
    versions/<version>/passages   tantivy: prose
    versions/<version>/rows       tantivy: table rows with their figures
    versions/<version>/blocks     tantivy: each document whole, a stretch to a record. Not in format 1

In S3, under `index/`, a version is one file, `<version>.zip`.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

import orjson
import tantivy

from tool_receipts.normalize.money_units import Unit
from tool_receipts.normalize.reporting_periods import Period

INDEX_FORMAT = 2
"""Raised whenever records or terms change, since a question must be cut into the same terms as the documents were."""
_READABLE_FORMATS = (1, 2)
"""Records of format 1 lack the fields that have defaults."""
STRETCH = 2_000
POINTER = "current.json"
VERSIONS = "versions"
S3_PREFIX = "index/"
DAMAGED = "the index is damaged; run `tool-receipts index` again"

Part = Literal["passages", "rows", "blocks"]


class IndexFormatError(Exception):
    pass


class Source(NamedTuple):
    doc: str
    company: str
    """Empty if the document names none."""
    subject: str
    """What its title or its file's name starts with, which is often a company too."""
    names: str
    """The terms of its title, its file's name and its company's names."""
    year: int
    """The year that it reports on, or 0."""


class Edition(NamedTuple):
    """Which file a record was read from, and what the document says of its own age."""

    sha256: str = ""
    date: str = ""
    """When it took effect or was issued: YYYY, YYYY-MM or YYYY-MM-DD."""
    version: str = ""
    """Numbers with points between them: "2", "1.10"."""


class Setting(NamedTuple):
    """What a reader needs around a quote."""

    headings: Sequence[str] = ()
    """Outermost first."""
    unit_line: str = ""
    header: Sequence[Sequence[str]] = ()
    texts: Sequence[str] = ()
    """For a table's row: its cells, in the columns of `header`."""
    sheet: str = ""
    cells: str = ""
    """The row's range in the sheet: "A5:C5"."""
    slide: int | None = None


class Passage(NamedTuple):
    doc: str
    page: int | None
    sentences: list[tuple[int, str]]
    """Each with its offset."""
    terms: list[str]
    """Those of each sentence, with spaces between them."""
    about: str
    """The terms of the document's names and of the headings above the passage."""
    owner: str
    """The terms of the company's names and of its year, if the document is a company's."""
    edition: Edition = Edition()
    setting: Setting = Setting()
    clauses: Sequence[tuple[str, int]] = ()
    """For each sentence, the number and series of the clause that it is in. Empty if none is in one."""


class Name(NamedTuple):
    """A label, and the ways to ask for it: each is terms with spaces between them."""

    text: str
    keys: list[str]


class Cell(NamedTuple):
    printed: str
    value: str
    period: Period | None
    unit: Unit
    column: list[Name]
    """The headers above it that say more than a period or a unit."""
    marks: list[str]
    """change: a printed rate of change. parent: the parent company alone. before, after: a restatement."""
    start: int | None = None
    """The offset of `printed` in the document's text."""
    at: int | None = None
    """Its column in the row's `setting.texts`."""
    address: str = ""
    """In a sheet: "B5"."""


class Standing:
    """How far a table speaks for the whole company. The lower, the sooner its figure is given."""

    STATEMENT, SUMMARY, OTHER, PROSE = range(4)


class Row(NamedTuple):
    source: Source
    table: int
    page: int | None
    start: int
    quote: str
    statement: str
    standing: int
    labels: list[Name]
    section: Name
    """The heading within the table that the row stands under."""
    caption: str
    """The terms of the table's headings and shared headers."""
    context: str
    """The terms of the text that leads up to the table."""
    cells: list[Cell]
    edition: Edition = Edition()
    setting: Setting = Setting()

    @property
    def table_id(self) -> tuple[str, int]:
        return self.source.doc, self.table

    @property
    def id(self) -> tuple[str, int]:
        return self.source.doc, self.start


def passage_from(record: list[Any]) -> Passage:
    passage = Passage(*record)
    return passage._replace(edition=Edition(*passage.edition), setting=Setting(*passage.setting))


def row_from(record: list[Any]) -> Row:
    row = Row(*record)
    cells = [
        Cell(printed, value, period and Period(*period), Unit(*unit), [Name(*name) for name in column], *rest)
        for printed, value, period, unit, column, *rest in record[Row._fields.index("cells")]
    ]
    return row._replace(
        source=Source(*row.source),
        labels=[Name(*name) for name in row.labels],
        section=Name(*row.section),
        cells=cells,
        edition=Edition(*row.edition),
        setting=Setting(*row.setting),
    )


class Block(NamedTuple):
    """A paragraph or a table's row. A record in `blocks` lists those that start within one stretch of the text."""

    start: int
    page: int | None
    level: int
    """Above zero for a heading."""
    text: str
    cells: list[str]
    """Empty for a paragraph."""


def stretch_term(sha256: str, offset: int) -> str:
    """The one term of the record in `blocks` for an offset. A stretch in which no block starts has no record."""
    return f"{sha256[:32]}-{offset // STRETCH}"


@cache
def schema() -> tantivy.Schema:
    """Terms are cut in Python, so tantivy only splits at spaces."""
    builder = tantivy.SchemaBuilder()
    for field in ("terms", "about"):
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    builder.add_bytes_field("record", stored=True)
    return builder.build()


def pointer_to(version: str) -> bytes:
    return orjson.dumps({"format": INDEX_FORMAT, "version": version})


def version_in(pointer: bytes) -> str:
    try:
        fields = orjson.loads(pointer)
        found, version = fields["format"], str(fields["version"])
    except (ValueError, LookupError, TypeError):
        raise IndexFormatError(DAMAGED) from None
    if found not in _READABLE_FORMATS or not re.fullmatch("[0-9a-f]+", version):
        raise IndexFormatError(f"the index is not in format {INDEX_FORMAT}; run `tool-receipts index` again")
    return version
