"""Weather and air quality."""

from datetime import timedelta

from tool_receipts.messages import Messages
from tool_receipts.tools.tool import PackagedTool

KEY_SETTING = "open_meteo_key"
MESSAGES = Messages(__file__)
TOOL = PackagedTool(
    package=__name__,
    name="weather",
    description="Weather or air quality at a place: now, the forecast or the past.",
    examples=("明天上海下不下雨", "Will it rain in London tomorrow?"),
    stale_window=timedelta(hours=6),
    key_setting=KEY_SETTING,
    unkeyed=("day_offset",),
)
