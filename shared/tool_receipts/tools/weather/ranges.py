"""A range of days: a line for each, or a summary when there are too many to read."""

from tool_receipts.compose.evidence import Evidence
from tool_receipts.tools.weather.phrases import DETAILS, degrees, describe
from tool_receipts.tools.weather.report import PARTS, Report, View, days_spanned, listed

MOST_DAYS_LISTED = 16


def heading(report: Report) -> str:
    sheet, first, last = report.sheet, report.params["date"], report.params["end_date"]
    years = int(first.value[:4]), int(last.value[:4])
    crosses, is_other = years[0] != years[1], years[1] != report.today.year
    if sheet.chinese:
        return f"{sheet.date(first, year=crosses or is_other)}至{sheet.date(last, year=crosses)}"
    return f"{sheet.date(first, year=crosses)} to {sheet.date(last, year=crosses or is_other)}"


def say_days(report: Report, lacking: dict[str, None]) -> None:
    sheet = report.sheet
    if len(report.views) > MOST_DAYS_LISTED:
        sheet.say(_summary(report, lacking))
    else:
        for view in report.views:
            when = report.date(view.day["date"], weekday=True) + report.hours(view)
            figures = listed(sheet, [describe(report, view, lacking), *_sun_times(report, view, lacking)])
            sheet.say(f"- {when}：{figures}", f"- {when}: {figures}")
    _say_gaps(report)


def _sun_times(report: Report, view: View, lacking: dict[str, None]) -> list[str]:
    phrases = {name: DETAILS[name].phrase(report, view) for name in ("sunrise", "sunset") if name in report.focus}
    lacking.update({name: None for name, phrase in phrases.items() if not phrase})
    return list(phrases.values())


def peak(report: Report, field: str, *, highest: bool = True) -> tuple[View, Evidence] | None:
    """The day with the highest or lowest figure, and that figure."""
    figures = [(view, figure) for view in report.views if (figure := view.asked.get(field))]
    return (max if highest else min)(figures, key=lambda pair: pair[1].value, default=None)


def extremes(report: Report) -> str:
    """The highest and the lowest temperature, as far as they were asked for."""
    return listed(report.sheet, [_extreme(report, name) for name in ("high", "low") if name in report.focus])


def _extreme(report: Report, name: str) -> str:
    found = peak(report, "temp_max_c" if name == "high" else "temp_min_c", highest=name == "high")
    return _on_its_day(report, name, found[0]) if found else ""


def _on_its_day(report: Report, detail: str, view: View) -> str:
    phrase, date = DETAILS[detail].phrase(report, view), report.date(view.day["date"])
    return report.sheet.pick(f"{phrase}（{date}）", f"{phrase} ({date})")


def over_days(report: Report, op: str, field: str, unit: str) -> Evidence | None:
    if all(view.day.value.get(field) is None for view in report.views):
        return None
    return report.sheet.calculate(op, report.value["days"].column(field, unit))


_PEAKS = {"wind": "wind_kmh", "uv": "uv_index", "humidity": "humidity_pct", "dust": "dust"}


def _summary(report: Report, lacking: dict[str, None]) -> str:
    sheet = report.sheet
    peaks = {"us_aqi": "us_aqi", "pm2_5": "pm2_5"} if report.is_air else {}
    peaks |= {name: field for name, field in _PEAKS.items() if name in report.focus}
    phrases = [] if report.is_air else [_extreme(report, "high"), _extreme(report, "low"), *_totals(report, lacking)]
    for name, field in peaks.items():
        if found := peak(report, field):
            phrases.append(sheet.pick("最高的一天", "on the peak day, ") + _on_its_day(report, name, found[0]))
        else:
            lacking[name] = None
    hours = sheet.pick(f"{PARTS[report.part].zh}：", f"{PARTS[report.part].en}s: ") if report.part in PARTS else ""
    figures = listed(sheet, phrases)
    return sheet.pick(f"{hours}{figures}。逐日数据见回执。", f"In all, {hours}{figures}. The receipt lists each day.")


def _totals(report: Report, lacking: dict[str, None]) -> list[str]:
    """Totals are of whole days, so they are not given for a part of each."""
    sheet, phrases = report.sheet, []
    if report.part:
        return []
    lows, highs = (over_days(report, "mean_known", field, "°C") for field in ("temp_min_c", "temp_max_c"))
    if lows and highs:
        phrases.append(sheet.pick("平均每天", "an average day of ") + degrees(report, lows, highs))
    total = over_days(report, "total_known", "precip_mm", "mm")
    wet_days = over_days(report, "count_positive", "precip_mm", "mm")
    if total and wet_days:
        amount, count = sheet.number(total), sheet.number(wet_days)
        days = "day" if wet_days.value == "1" else "days"
        phrases.append(
            sheet.pick(f"{count}天有降水，共{amount}毫米", f"{amount} mm of precipitation on {count} {days}")
        )
    if any("precip_mm" not in view.day.value for view in report.views):
        lacking["amount"] = None
    if "snow" in report.focus and (snow := over_days(report, "total_known", "snow_cm", "cm")):
        phrases.append(sheet.pick(f"降雪共{sheet.number(snow)}厘米", f"{sheet.number(snow)} cm of snow"))
    return phrases


def _say_gaps(report: Report) -> None:
    sheet, params = report.sheet, report.params.value
    if len(report.views) == report.days_asked:
        return
    sheet.incomplete = True
    first, last = report.views[0].day["date"], report.views[-1].day["date"]
    if first.value > params["date"]:
        date = report.date(first)
        sheet.say(f"该数据源没有{date}之前的数据。", f"This source has nothing before {date}.")
    if days_spanned(first.value, last.value) > len(report.views):
        sheet.say("其间有些日子没有数据，未计入。", "Some days in between have no data and are left out.")
    if last.value < params["end_date"]:
        date = report.date(last)
        if last.value >= report.today.isoformat():
            sheet.say(
                f"该数据源的预报只到{date}，之后的日子还查不到。", f"This source's forecast reaches only to {date}."
            )
        else:
            sheet.say(
                f"历史数据只到{date}，之后的日子请另外查询。",
                f"The record ends on {date}. Ask about later days separately.",
            )
