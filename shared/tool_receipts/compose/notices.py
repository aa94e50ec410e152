"""The fixed wording, and the lines that close every answer."""

from tool_receipts.compose.evidence import Evidence
from tool_receipts.compose.sheet import Sheet
from tool_receipts.language import Words

UNAVAILABLE = Words("外部数据暂不可用", "External data is temporarily unavailable.")
OUT_OF_DATE = Words("可能已不再最新，点击刷新", "This may be out of date; click to refresh.")
NOT_FOUND = Words("根据提供的资料，我无法回答该问题。", "I can't answer that from the material provided.")


def close(sheet: Sheet, *, stale: bool, has_failed: bool) -> None:
    """Adds the assumptions, the notices for old data, the credits that terms require, and each source."""
    if sheet.assumptions and not has_failed:
        sheet.say(sheet.pick("", " ").join(map(sheet.sentence, Evidence(sheet.assumptions, "/assumptions"))))
    if stale:
        sheet.say(*UNAVAILABLE)
        sheet.say(*OUT_OF_DATE)
    credits: dict[str, Evidence] = {}
    sources: dict[tuple[str, str, str], Evidence] = {}
    for receipt in Evidence(sheet.receipts, "/tool_receipts"):
        fields = receipt.value
        sources.setdefault((fields["source"]["name"], fields["timestamp"], fields["expires_at"]), receipt)
        if attribution := fields["source"].get("attribution"):
            credits.setdefault(attribution, receipt["source"]["attribution"])
    for credit in credits.values():
        sheet.say(sheet.sentence(credit))
    for receipt in sources.values():
        _say_source(sheet, receipt)


def _say_source(sheet: Sheet, receipt: Evidence) -> None:
    source = receipt["source"]
    name, fetched, valid = (
        sheet.name(source["name"]),
        sheet.moment(receipt["timestamp"]),
        sheet.duration(source["ttl_sec"]),
    )
    if not sheet.chinese:
        sheet.say(f"Source: {name}, UTC {fetched}, valid for {valid}")
        return
    if chinese_name := source.get("name_zh"):
        name = f"{sheet.name(chinese_name)}（{name}）"
    sheet.say(f"数据来自{name}，UTC {fetched}，有效期{valid}")
