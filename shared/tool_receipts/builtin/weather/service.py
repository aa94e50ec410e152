"""Which providers may answer a call, and in what order."""

from tool_receipts.builtin.weather import KEY_SETTING, MESSAGES
from tool_receipts.builtin.weather.params import Params
from tool_receipts.builtin.weather.sources.air_quality import AirQuality
from tool_receipts.builtin.weather.sources.forecast import Archive, Forecast
from tool_receipts.builtin.weather.sources.met_norway import MetNorway
from tool_receipts.builtin.weather.sources.open_meteo import is_allowed, is_recent
from tool_receipts.builtin.weather.sources.unknown_places import complete
from tool_receipts.tools.sources import Provider, RefusalError, Service, Situation

_FORECAST_KEEPS_DAYS = 90
"""It takes 92, counted in UTC."""
_READERS = {provider.key: provider for provider in (Forecast(), Archive(), AirQuality(), MetNorway())}


def chain(params: Params, situation: Situation) -> list[Provider[Params]]:
    key, today = situation.settings.provider_keys.get(KEY_SETTING), params.today(situation.now)
    is_all_past = params.last_date < today
    if not is_allowed(situation.settings):
        if is_all_past or params.kind == "air_quality":
            raise RefusalError("unsupported", MESSAGES.needs_a_key)
        return [MetNorway()]
    if params.kind == "air_quality":
        return [AirQuality(key)]
    providers: list[Provider[Params]] = []
    if is_recent(params, situation.now) or (not is_all_past and (today - params.date).days <= _FORECAST_KEEPS_DAYS):
        providers.append(Forecast(key))
    if params.is_mostly_before(today):
        providers.append(Archive(key))
    return providers if is_all_past else [*providers, MetNorway()]


SERVICE = Service(Params, chain, lambda receipt: _READERS[receipt["source"]["provider"]], complete)
