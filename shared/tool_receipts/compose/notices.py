"""The fixed wording, and the lines that close every answer."""

from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.messages import Messages

MESSAGES = Messages(__file__)


def say_unread(sheet: Sheet, unread: Evidence) -> None:
    quotes = (sheet.phrase(MESSAGES.quoted, text=sheet.sentence(text)) for text in unread)
    sheet.qualify(MESSAGES.unread, quotes=sheet.join(quotes))
    sheet.incomplete = True


def close(sheet: Sheet, *, stale: bool, has_failed: bool) -> None:
    """Adds the assumptions, the notices for old data, the credits that terms require, and each source."""
    if sheet.assumptions and not has_failed:
        sentences = map(sheet.sentence, Evidence(sheet.assumptions, "/assumptions"))
        sheet.say_once(sheet.phrase(MESSAGES.between_sentences).join(sentences))
    if stale:
        sheet.tell(MESSAGES.unavailable)
        sheet.tell(MESSAGES.out_of_date)
    credits: dict[str, str] = {}
    sources: dict[tuple[str, str, str], str] = {}
    for at, fields in enumerate(sheet.receipts):
        receipt = Evidence(fields, f"/tool_receipts/{at}")
        if (fetch := (fields["source"]["name"], fields["timestamp"], fields["expires_at"])) not in sources:
            sources[fetch] = _source(sheet, receipt)
        if attribution := fields["source"].get("attribution"):
            credits[attribution] = sheet.sentence(receipt["source"]["attribution"])
    if sources:
        between = sheet.phrase(MESSAGES.between_sources) if sheet.asker.is_brief else "\n"
        sheet.say_once(between.join([*credits.values(), *sources.values()]))


def _source(sheet: Sheet, receipt: Evidence) -> str:
    source = receipt["source"]
    name = sheet.name(source["name"])
    if own := source.get("name_zh"):
        name = sheet.phrase(MESSAGES.name_in_both, own=sheet.name(own), name=name)
    fetched, valid = sheet.moment(receipt["timestamp"]), sheet.duration(source["ttl_sec"])
    return sheet.phrase(MESSAGES.source, name=name, fetched=fetched, valid=valid)
