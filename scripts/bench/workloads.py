"""What is asked. No two questions on rates, weather or trading days need the same receipt, so a first pass misses."""

import datetime as dt
import random
from itertools import permutations, product
from pathlib import Path

from scripts.bench import projects
from tool_receipts.builtin.trading_calendar.markets import MARKETS

SIZE = 120
CURRENCIES = {
    "USD": "美元", "EUR": "欧元", "JPY": "日元", "GBP": "英镑", "CNY": "人民币", "HKD": "港币", "AUD": "澳元",
    "CAD": "加元", "CHF": "瑞士法郎", "SGD": "新加坡元", "KRW": "韩元", "THB": "泰铢",
}  # fmt: skip
CITIES = ["上海", "London", "成都", "Chicago", "哈尔滨", "Sydney", "厦门", "Berlin", "西安", "Toronto"]
_PADDING = "麻烦帮我看一下，同事那边等着要，谢谢你啦。" * 8
FIRST_QUESTIONS = {
    "Simplified": ("明天上海下不下雨", "100美元是多少人民币", "麻烦查下零件AB-1000的库存", "三个工作日后是几号"),
    "Traditional": ("後天台北會下雨嗎", "一萬日圓換多少歐元", "下週一港股開市嗎", "倫敦現在幾點"),
    "English": ("Is the NYSE open on Friday?", "250 GBP in yen", "5 miles in km", "what is 15% of 240"),
}
"""For cold starts. Between them they need every tool."""
_UNITS = {
    "metres": "米", "feet": "英尺", "inches": "英寸", "miles": "英里", "yards": "码", "kilometres": "公里",
    "centimetres": "厘米", "millimetres": "毫米", "nautical miles": "海里",
}  # fmt: skip
SAMPLES = Path(__file__).parents[2] / "samples"


def _rate(number: int, base: str, quote: str) -> str:
    amount = random.Random(number).randint(2, 99_999)
    forms = (
        f"现在的{CURRENCIES[base]}兑{CURRENCIES[quote]}是多少",
        f"how much is {amount} {base} in {quote}?",
        f"{amount}{CURRENCIES[base]}能换多少{CURRENCIES[quote]}",
        f"{base} to {quote}",
    )
    return forms[number % len(forms)]


def _forecast(city: str, days: int) -> str:
    return f"Will it rain in {city} in {days} days?" if city.isascii() else f"{days}天后{city}天气怎么样"


def _trading_day(number: int, market: str, day: dt.date) -> str:
    if number % 2:
        return f"Is the {market} open on {day.day} {day:%B %Y}?"
    return f"{MARKETS[market].name.zh}{day.year}年{day.month}月{day.day}日开市吗"


def rates(count: int = SIZE) -> list[str]:
    pairs = list(permutations(CURRENCIES, 2))
    return [_rate(number, *pairs[number % len(pairs)]) for number in range(count)]


def forecasts() -> list[str]:
    return [_forecast(city, days) for days, city in product(range(2, 14), CITIES)]


def times() -> list[str]:
    hours = product(range(8, 20), CITIES)
    return [
        f"{hour}:00 in Tokyo is what time in {city}?" if city.isascii() else f"纽约{hour}点是{city}几点"
        for hour, city in hours
    ]


def working_days() -> list[str]:
    starts = [dt.date(2025, 1, 6) + dt.timedelta(days=4 * number) for number in range(SIZE)]
    return [
        f"{n % 20 + 2} US business days after {day.day} {day:%B %Y}"
        if n % 2
        else f"{day.year}年{day.month}月{day.day}日之后{n % 20 + 2}个工作日是哪天"
        for n, day in enumerate(starts)
    ]


def measures() -> list[str]:
    """From 60, since 40码 is a shoe size."""
    return [
        f"{n} {given} in {wanted}" if n % 2 else f"{n}{_UNITS[given]}是多少{_UNITS[wanted]}"
        for n, (given, wanted) in enumerate(permutations(_UNITS, 2), 60)
    ]


def sums() -> list[str]:
    forms = ("what is {}% of {}", "{}乘以{}等于多少", "({} + 7) * {} / 4", "从{}涨到{}，涨了百分之多少")
    return [forms[n % len(forms)].format(n % 90 + 3, 137 * n + 250) for n in range(SIZE)]


def usual() -> dict[str, list[str]]:
    days = [dt.date(2026, 3, 2) + dt.timedelta(days=7 * week + week % 5) for week in range(30)]
    market_days = product(("SSE", "NYSE", "HKEX", "LSE"), days)
    return {
        "fx_rate": rates(),
        "weather": forecasts(),
        "trading_calendar": [_trading_day(number, market, day) for number, (market, day) in enumerate(market_days)],
        "clock": times(),
        "calendar": working_days(),
        "units": measures(),
        "calculator": sums(),
        "a declared tool": projects.questions(),
    }


def for_the_upstream() -> dict[str, list[list[str]]]:
    """Chats, each as its questions, that no tool takes."""
    subjects = {"annual leave": "年假", "travel expenses": "差旅报销", "remote work": "远程办公", "overtime": "加班"}
    forms = ("What does the handbook say about {0}?", "公司的{1}制度是怎么规定的", "Who approves {0}?", "{1}找谁审批")
    asked = [form.format(*subject) for form in forms for subject in subjects.items()] * 3
    return {"one question": [[each] for each in asked], "ten turns": [asked[n : n + 10] for n in range(32)]}


def larger() -> dict[str, list[str]]:
    codes, years = list(CURRENCIES), range(2016, 2026)
    return {
        "a question ten times as long": [_PADDING + question for question in rates(40)[::2]],
        "eight calls": [f"100 {codes[n]} in {', '.join((codes * 2)[n + 1 : n + 9])}" for n in range(len(codes))],
        "a month of rates": [f"average USD to CNY in March {year}" for year in years],
        "a year of rates": [f"average USD to CNY in {year}" for year in years],
        "a month of trading days": [f"上交所{year}年3月有多少个交易日" for year in years],
        "a year of trading days": [f"上交所{year}年有多少个交易日" for year in years],
        "ten days of weather": [f"{city} weather for the next 10 days" for city in CITIES],
        "a year of working days": [f"{year}年有多少个工作日" for year in years],
        "a sum of 25 terms": [" + ".join(str(year * n) for n in range(1, 26)) + " =" for year in years],
    }


def steps() -> dict[str, list[str]]:
    """Questions whose later steps take earlier results."""
    forms = {
        "a conversion with a fee": "{n}00美元加3%手续费是多少人民币",
        "a gain or loss": "2026年3月{n}日开票10万美元，2026年6月15日收款，汇兑损益是多少人民币",
        "a rate on a computed date": "USD to CNY rate {n} working days after 2 March 2026",
        "two markets": "2026年{n}月上交所和港交所有多少个共同交易日",
        "a loan": "贷款{n}0万，年利率3.5%，30年月供多少",
    }
    return {feature: [form.format(n=n) for n in range(2, 13)] for feature, form in forms.items()}


def documents() -> dict[str, list[str]]:
    """The sample questions end with a cited answer and a mixed one."""
    cited, mixed = (SAMPLES / "questions.txt").read_text("utf-8").splitlines()[-2:]
    return {"a cited answer": [cited] * 20, "a mixed answer": [mixed] * 20}
