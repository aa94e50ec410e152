"""Synthetic exchange-rate providers. Every rate is `rate(source, code, day)`, so a test can predict it."""

import datetime as dt
import json
from decimal import Decimal
from zoneinfo import ZoneInfo

from dateutil.easter import easter

from tool_receipts.runtime.http import Reply

ECB, FRANKFURTER, CFETS = "www.ecb.europa.eu", "api.frankfurter.dev", "www.chinamoney.com.cn"
OPEN_ACCESS, KEYED = "open.er-api.com", "openexchangerates.org"
KEY = "synthetic-app-id"
DAY = dt.timedelta(days=1)


def _levels(text):
    words = text.split()
    return dict(zip(words[::2], map(Decimal, words[1::2]), strict=True))


ECB_LEVELS = _levels("""
    USD 1  EUR 0.9  JPY 150  CZK 22  DKK 6.7  GBP 0.77  HUF 350  PLN 4  RON 4.6  SEK 10  CHF 0.85  ISK 130  NOK 10.5
    TRY 48  AUD 1.5  BRL 5.6  CAD 1.4  CNY 7  HKD 7.8  IDR 17000  ILS 3.4  INR 90  KRW 1400  MXN 19  MYR 4.2  NZD 1.7
    PHP 60  SGD 1.3  THB 33  ZAR 17.5
""")
LEVELS = ECB_LEVELS | _levels("CNH 7.05  TWD 31  MOP 8.03  VND 26000  RUB 82  AED 3.67  SAR 3.75  KWD 0.31  EGP 49")
PARITY_LABELS = [f"{code}/CNY" for code in "USD EUR 100JPY HKD GBP AUD NZD SGD CHF CAD".split()]  # noqa: SIM905
PARITY_LABELS += [f"CNY/{code}" for code in "MOP MYR RUB ZAR KRW AED SAR HUF PLN DKK SEK NOK TRY MXN THB".split()]  # noqa: SIM905
PIVOTS = {"ecb": "EUR", "blend": "USD", "open_access": "USD", "keyed": "USD", "cfets": "CNY"}


def _drifted(level, source, name, day):
    """Within 2% of the level, to six digits. A mirror gives its bank's figure; the five sources all differ."""
    step = (day.toordinal() * (1 + sum(name.encode()) % 7) + 17 * list(PIVOTS).index(source)) % 199
    return Decimal(f"{level * (1 + Decimal(step) / 10_000):.6g}")


def rate(source, code, day):
    """Units of a currency for one of the source's pivot."""
    pivot = PIVOTS[source]
    return Decimal(1) if code == pivot else _drifted(LEVELS[code] / LEVELS[pivot], source, code, day)


def cross(source, base, quote, day):
    return rate(source, quote, day) / rate(source, base, day)


def parity(label, day):
    left, right = label.split("/")
    return _drifted(int(left[:-3] or 1) * LEVELS[right] / LEVELS[left[-3:]], "cfets", label, day)


def is_fixing_day(source, day):
    """The synthetic CFETS closes for New Year's Day and the first week of October."""
    if source == "ecb":
        holiday = f"{day:%m-%d}" in ("01-01", "05-01", "12-25", "12-26") or (day - easter(day.year)).days in (-2, 1)
    else:
        holiday = f"{day:%m-%d}" == "01-01" or (day.month == 10 and day.day <= 7)
    return source == "blend" or (day.weekday() < 5 and not holiday)


def fixing_days(source, start, end, now):
    """Oldest first, and only those that are out by `now`."""
    zone, hours = {"ecb": ("Europe/Berlin", 16), "cfets": ("Asia/Shanghai", 9.25), "blend": ("UTC", 0)}[source]
    end = min(end, (now.astimezone(ZoneInfo(zone)) - dt.timedelta(hours=hours)).date())
    return [day for n in range((end - start).days + 1) if is_fixing_day(source, day := start + n * DAY)]


def latest_day(source, now, until=None):
    until = until or now.date() + DAY
    return fixing_days(source, until - 14 * DAY, until, now)[-1]


def _json(body, status=200):
    return Reply(status, json.dumps(body, default=float).encode(), {"content-type": "application/json"})


def ecb_xml(days):
    tables = "".join(
        f"<Cube time='{day}'>"
        + "".join(f"<Cube currency='{code}' rate='{rate('ecb', code, day)}'/>" for code in ECB_LEVELS if code != "EUR")
        + "</Cube>"
        for day in reversed(days)
    )
    body = (
        '<?xml version="1.0" encoding="UTF-8"?><gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" '
        f'xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube>{tables}</Cube></gesmes:Envelope>'
    )
    return Reply(200, body.encode(), {"content-type": "text/xml"})


def ecb(request, now):
    if request.path == "/stats/eurofxref/eurofxref-daily.xml":
        return ecb_xml([latest_day("ecb", now)])
    if request.path == "/stats/eurofxref/eurofxref-hist-90d.xml":
        return ecb_xml(fixing_days("ecb", now.date() - 89 * DAY, now.date(), now))
    return Reply(404, b"<html>Not found</html>", {})


def _frankfurter_rates(source, base, day):
    if source != "cfets":
        return {code: cross(source, base, code, day) for code in (ECB_LEVELS if source == "ecb" else LEVELS)}
    labels = [label for label in PARITY_LABELS if label[-7:-4] == base]
    return {label[-3:]: parity(label, day) / int(label[:-7] or 1) for label in labels}


def frankfurter(request, now):
    query = request.query
    if request.path != "/v2/rates":
        return _json({"status": 404, "message": "not found"}, 404)
    if set(query) - {"base", "quotes", "date", "from", "to", "providers", "group", "expand"}:
        return _json({"status": 422, "message": "unknown parameter"}, 422)
    source = query.get("providers", "blend").lower()
    dates = {name: dt.date.fromisoformat(query[name]) for name in ("date", "from", "to") if name in query}
    if "from" in dates:
        days = fixing_days(source, dates["from"], dates.get("to", now.date()), now)
    else:
        days = [latest_day(source, now, dates.get("date"))]
    base, rows = query.get("base", "EUR"), []
    for day in days:
        for code, value in _frankfurter_rates(source, base, day).items():
            if code in query.get("quotes", code):
                rows.append({"date": str(day), "base": base, "quote": code, "rate": value})
                if "expand" in query:
                    bank = {"key": "BANKA", "date": str(day), "rate": value}
                    rows[-1]["providers"] = [bank, bank | {"key": "BANKB", "excluded": True}]
    return _json(rows)


def cfets(request, now):
    head = {"rep_code": "200"}
    if request.path == "/r/cms/www/chinamoney/data/fx/ccpr.json":
        day = latest_day("cfets", now)
        records = [{"vrtEName": label, "price": str(parity(label, day))} for label in PARITY_LABELS]
        return _json({"head": head, "data": {"lastDate": f"{day} 9:15"}, "records": records})
    if (request.method, request.path) != ("POST", "/ags/ms/cm-u-bk-ccpr/CcprHisNew"):
        return Reply(404, b"<html>Not found</html>", {})
    days = fixing_days("cfets", *(dt.date.fromisoformat(request.query[name]) for name in ("startDate", "endDate")), now)
    records = [{"date": str(day), "values": [str(parity(label, day)) for label in PARITY_LABELS]} for day in days[::-1]]
    return _json({"head": head, "data": {"searchlist": PARITY_LABELS, "total": len(days)}, "records": records[:50]})


def open_access(request, now):
    if request.path != "/v6/latest/USD":
        return _json({"result": "error", "error-type": "unsupported-code"})
    updated = int(now.timestamp()) // 86_400 * 86_400
    times = {"time_last_update_unix": updated, "time_next_update_unix": updated + 86_400}
    rates = {code: rate("open_access", code, now.astimezone(dt.UTC).date()) for code in LEVELS}
    return _json({"result": "success", "base_code": "USD", **times, "rates": rates})


def keyed(request, now):
    if request.headers.get("authorization") != f"Token {KEY}":
        return _json({"error": True, "status": 401, "message": "invalid_app_id"}, 401)
    rates = {code: rate("keyed", code, now.astimezone(dt.UTC).date()) for code in LEVELS}
    return _json({"timestamp": int(now.timestamp()) // 3_600 * 3_600, "base": "USD", "rates": rates})


HOSTS = {ECB: ecb, FRANKFURTER: frankfurter, CFETS: cfets, OPEN_ACCESS: open_access, KEYED: keyed}
