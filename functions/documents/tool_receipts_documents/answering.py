"""Decides between figures and prose. The plan's route is only a hint."""

import re

from tool_receipts.normalize.text import fold
from tool_receipts.schemas.documents import DocumentQuery, DocumentReply
from tool_receipts_documents.index import Index
from tool_receipts_documents.prose import find_quotes
from tool_receipts_documents.tables.asking import find_figures
from tool_receipts_documents.tables.replying import reply_with


def answer(index: Index, query: DocumentQuery) -> DocumentReply:
    found = find_figures(index.rows, query.question, query.history, query.today)
    if found.selections or found.choices:
        return reply_with(found, query.lang)
    quotes = [] if found.has_row else find_quotes(index.passages, query.question)
    return DocumentReply(status="answered" if quotes else "not_found", citations=quotes)
