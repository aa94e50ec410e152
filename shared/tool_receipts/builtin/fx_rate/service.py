"""Which sources may answer a question, best first."""

import datetime as dt

from tool_receipts.builtin.fx_rate import KEY_SETTING, MESSAGES
from tool_receipts.builtin.fx_rate.coverage import FIRST_YEAR
from tool_receipts.builtin.fx_rate.params import Params
from tool_receipts.builtin.fx_rate.sources import cfets, ecb, frankfurter
from tool_receipts.builtin.fx_rate.sources.dated import window
from tool_receipts.builtin.fx_rate.sources.dollar_tables import ExchangeRateApi, OpenExchangeRates
from tool_receipts.builtin.fx_rate.sources.history import EcbHistory, bundle
from tool_receipts.builtin.fx_rate.sources.schedules import DAY
from tool_receipts.schemas.receipt import Receipt
from tool_receipts.schemas.settings import Settings
from tool_receipts.tools.sources import Provider, RefusalError, Service, Situation

Chain = list[Provider[Params]]

_HISTORY, _ECB, _OPEN_ACCESS = EcbHistory(), ecb.Ecb(), ExchangeRateApi()
_CFETS_LATEST, _CFETS_HISTORY = cfets.CfetsLatest(), cfets.CfetsHistory()
PROVIDERS: dict[str, Provider[Params]] = {
    provider.key: provider
    for provider in (
        *(_HISTORY, _ECB, _CFETS_LATEST, _CFETS_HISTORY, _OPEN_ACCESS, OpenExchangeRates()),
        *(frankfurter.ECB_MIRROR, frankfurter.CFETS_MIRROR, frankfurter.BLEND),
    )
}


def reader(receipt: Receipt) -> Provider[Params]:
    return PROVIDERS[receipt["source"]["provider"]]


def refuse_the_future(params: Params, situation: Situation) -> None:
    """Tomorrow in UTC is already today for some askers. Any later, and a source would answer with an older rate."""
    if params.last_day and params.last_day > situation.now.date() + DAY:
        raise RefusalError("unsupported", MESSAGES.not_yet)


def chain(params: Params, situation: Situation) -> Chain:
    settings, today = situation.settings, situation.now.date()
    refuse_the_future(params, situation)
    if params.kind not in FIRST_YEAR:
        raise RefusalError("unsupported", MESSAGES.unknown_kind.filled(kind=params.kind))
    if params.kind == "central_parity":
        return _central_parity(params, settings)
    if params.date is None:
        return _latest(params, settings)
    return _past(params, settings, today)


def _may_use(source: str, settings: Settings) -> bool:
    return settings.usage != "commercial" or source in settings.opt_in


def _needs_opt_in(source: str) -> RefusalError:
    return RefusalError("unsupported", MESSAGES.needs_opt_in.filled(source=source))


def _blend(settings: Settings) -> Chain:
    return [frankfurter.BLEND] if _may_use(frankfurter.BLEND.key, settings) else []


def _is_ecb_pair(params: Params) -> bool:
    return {params.base, params.quote} <= bundle().current


def _central_parity(params: Params, settings: Settings) -> Chain:
    if not _may_use(_CFETS_LATEST.key, settings):
        raise _needs_opt_in(_CFETS_LATEST.key)
    if params.date is None:
        return [_CFETS_LATEST, frankfurter.CFETS_MIRROR]
    start, end = window(params)
    return [_CFETS_HISTORY, frankfurter.CFETS_MIRROR] if end - start < cfets.ONE_PAGE else [frankfurter.CFETS_MIRROR]


def _latest(params: Params, settings: Settings) -> Chain:
    keyed: Chain = [OpenExchangeRates(key)] if (key := settings.provider_keys.get(KEY_SETTING)) else []
    official: Chain = [_ECB, frankfurter.ECB_MIRROR] if _is_ecb_pair(params) else _blend(settings)
    last: Chain = [_OPEN_ACCESS] if _may_use(_OPEN_ACCESS.key, settings) else []
    if not (keyed or official or last):
        raise _needs_opt_in(_OPEN_ACCESS.key)
    return [*keyed, *official, *last]


def _past(params: Params, settings: Settings, today: dt.date) -> Chain:
    assert params.date and params.last_day
    if params.last_day <= bundle().last_day and bundle().ever.issuperset((params.base, params.quote)):
        return [_HISTORY, *_blend(settings)]
    if _is_ecb_pair(params):
        return [_ECB, frankfurter.ECB_MIRROR] if today - params.date < ecb.REACH else [frankfurter.ECB_MIRROR]
    if blend := _blend(settings):
        return blend
    raise _needs_opt_in(frankfurter.BLEND.key)


SERVICE = Service(Params, chain, reader)
