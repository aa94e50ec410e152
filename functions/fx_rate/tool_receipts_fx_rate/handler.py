"""The fx_rate function's entry point."""

from tool_receipts.runtime.provider import Service
from tool_receipts.runtime.tool_function import lambda_handler
from tool_receipts_fx_rate.chains import chain, reader
from tool_receipts_fx_rate.params import Params

SERVICE = Service("fx_rate", Params, chain, reader)
handler = lambda_handler(SERVICE)
