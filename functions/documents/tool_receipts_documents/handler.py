"""The documents function's Lambda entry point."""

import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tool_receipts.documents.index_format import IndexFormatError
from tool_receipts.errors import RequestError, describe
from tool_receipts.runtime import aws
from tool_receipts.runtime.deadline import LambdaContext
from tool_receipts.runtime.settings import Settings
from tool_receipts.schemas.documents import DocumentQuery, DocumentReply
from tool_receipts_documents.answering import answer
from tool_receipts_documents.index import LocalIndex, Mirror


class DocumentsFunction:
    def __init__(self, folder: Path, mirror: Mirror | None = None) -> None:
        self._index, self._mirror = LocalIndex(folder), mirror

    def __call__(self, event: Any, context: LambdaContext | None) -> dict[str, Any]:
        try:
            query = DocumentQuery.model_validate(event)
        except ValidationError as error:
            return dict(RequestError(describe(error)).body())
        try:
            if self._mirror:
                self._mirror.refresh()
            index = self._index.current()
        except (IndexFormatError, OSError) as error:
            return {"error": str(error), "code": "bad_index"}
        except aws.errors() as error:
            return {"error": f"cannot read the index from S3: {aws.error_code(error)}", "code": "bad_index"}
        reply = answer(index, query) if index else DocumentReply(status="not_found")
        return reply.model_dump(mode="json", exclude_none=True)


@cache
def _function() -> DocumentsFunction:
    folder, bucket = Path(tempfile.mkdtemp(prefix="index-")), Settings.from_env().index_bucket
    return DocumentsFunction(folder, Mirror(bucket, folder) if bucket else None)


def handler(event: Any, context: LambdaContext | None) -> dict[str, Any]:
    return _function()(event, context)
