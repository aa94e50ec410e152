"""Exchange rates and conversions."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from tool_receipts.messages import Messages
from tool_receipts.tools.tool import PackagedTool, Tool

KEY_SETTING = "open_exchange_rates_key"
MESSAGES = Messages(__file__)


@dataclass(frozen=True, kw_only=True, eq=False)
class FxTool(PackagedTool):
    def configured(self, section: Mapping[str, Any], folder: Path) -> Tool:
        from tool_receipts.builtin.fx_rate.own_kinds import with_own_kinds

        return with_own_kinds(self, section, folder)


TOOL = FxTool(
    package=__name__,
    name="fx_rate",
    description="An exchange rate or a conversion: latest, on a day or over a period.",
    takes_date=True,
    examples=("美元兑人民币多少", "100 USD to JPY on 2025-06-13"),
    stale_window=timedelta(days=7),
    key_setting=KEY_SETTING,
    section="rates",
)
