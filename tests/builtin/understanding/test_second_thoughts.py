"""What the asker puts right in passing, on Wednesday 14 October 2026."""

import pytest

from tests.support.planning import line, outcome, plan, table

PLANS = table("""
weather in Paris, no, wait, Rome = Rome 2026-10-14
weather in Paris... no, Rome = Rome 2026-10-14
weather in Paris, no, Rome tomorrow = Rome 2026-10-15
weather in Paris tomorrow, wait, Friday = Paris 2026-10-16
weather in Paris, er, Rome = Rome 2026-10-14
weather in Paris - hang on, Rome = Rome 2026-10-14
weather in Paris, sorry no, Rome = Rome 2026-10-14
weather in Paris, oh no sorry, I meant Rome = Rome 2026-10-14
weather in Paris. Actually no, make it Rome. = Rome 2026-10-14
weather in Paris, no, Rome, no, Madrid = Madrid 2026-10-14
weather in Paris tomorrow, sorry, Rome on Friday = Rome 2026-10-16
weather in Paris tomorrow, sorry, Rome and Madrid = Rome 2026-10-15; Madrid 2026-10-15
weather in Paris and Rome, sorry, Paris and Madrid = Paris 2026-10-14; Madrid 2026-10-14
weather in Paris, no, tomorrow = Paris 2026-10-15
weather in Paris tomorrow morning, sorry, afternoon = Paris 2026-10-15 afternoon
weather in Paris tomorrow, sorry, tomorrow evening = Paris 2026-10-15 evening
weather in Paris tomorrow morning, sorry, Friday = Paris 2026-10-16
weather in Oslo, NO, tomorrow = Oslo 2026-10-15
weather in Paris, sorry, bad typing = Paris 2026-10-14
weather in Paris, um, tomorrow please = Paris 2026-10-15
how's Oslo tomorrow, I mean the weather = Oslo 2026-10-15
I'm in Paris, sorry, what's the weather = Paris 2026-10-14
will it rain in Paris tomorrow, sorry, snow = Paris 2026-10-15 +snow
will it rain, I mean snow, in Oslo tomorrow = Oslo 2026-10-15 +snow
is it cold in Oslo, I mean really cold = Oslo 2026-10-14 +cold
weather in Paris, scratch that, what's the weather in Rome = Rome 2026-10-14
weather in Paris tomorrow, no wait, what about Rome = Rome 2026-10-15
weather in Paris tomorrow *Friday = Paris 2026-10-15; Paris 2026-10-16
100 USD to EUR, sorry, 200 to GBP = USD GBP x200
100 USD to EUR, no, GBP = USD GBP x100
100 USD to EUR, no, 200 = USD EUR x200
100 USD to EUR, sorry, 200 USD to GBP = USD GBP x200
100 USD to EUR, sorry, EUR to USD = EUR USD x100
100 USD to EUR, I mean 200 CAD = CAD EUR x200
100 USD to EUR, sorry, from GBP = clarify
100 USD, no, 200 USD to EUR = USD EUR x200
$100 in euros, no, £100 = GBP EUR x100
$100 in euros, sorry, $150 = USD EUR x150
100 USD to EUR, no fees = USD EUR x100
100 USD to EUR, oh, and GBP = USD EUR x100; USD GBP x100
5 miles in km, sorry, 8 feet = clarify
5 kg in pounds, sorry, ounces = clarify
30 days after 3 March, I mean before = clarify
is the NYSE open tomorrow, no, the LSE = LSE 2026-10-15
is the NYSE open Monday, er, Tuesday = NYSE 2026-10-20
北京天气，不，上海 = 上海 2026-10-14
北京天气 不对 上海 = 上海 2026-10-14
北京明天天气，等等，后天 = 北京 2026-10-16
明天北京天气，算了，还是看上海吧 = 上海 2026-10-15
明天北京天气，错了，上海 = 上海 2026-10-15
明天北京天气，不是，上海 = 上海 2026-10-15
明天北京下雨吗，不对，下雪吗 = 北京 2026-10-15 +snow
明天北京天气，改成上海 = 上海 2026-10-15
明天北京天气，不好意思，是后天上海 = 上海 2026-10-16
明天上午北京天气，不对，下午 = 北京 2026-10-15 afternoon
100美元换人民币，不对，200换日元 = USD JPY x200
100美元换人民币，不，换日元 = USD JPY x100
100美元换人民币，抱歉，是200 = USD CNY x200
A股明天开吗，不，港股 = HKEX 2026-10-15
我在北京，不好意思，上海明天天气怎么样 = 上海 2026-10-15
weather in Paris in 3 days, sorry, 4 days = Paris 2026-10-18
3天后北京天气，不对，明天 = clarify
weather in Paris from Monday to Friday, sorry, Thursday = clarify
北京周一到周五天气，不对，到周四 = clarify
USD to EUR on 3 March, sorry, April = USD EUR 2026-04-03
USD to EUR on 3 March 2025, sorry, 4 March = USD EUR 2025-03-04
USD to EUR on 3 March 2025, sorry, 2024 = clarify
2025年3月3日美元汇率，不对，4日 = USD CNY 2025-03-04
2025年3月3日美元汇率，不对，3月4日 = USD CNY 2025-03-04
weather in Paris next Monday, sorry, Tuesday = Paris 2026-10-20
weather in Paris now, sorry, tomorrow = Paris 2026-10-15
现在北京天气，不对，明天 = 北京 2026-10-15
weather in Paris this weekend, sorry, Monday = clarify
weather in Paris next week, sorry, tomorrow = Paris 2026-10-15
下周一北京天气，不对，周二 = 北京 2026-10-20
100 USD to EUR, sorry, GBP and JPY = USD GBP x100; USD JPY x100
USD to EUR on 3 March 2025, sorry, the 4th = clarify
""")

SAME_AS = table("""
5 miles in km, sorry, 8 miles = 8 miles in km
5 miles in km, no, in metres = 5 miles in metres
5公里是多少英里，不对，8公里 = 8公里是多少英里
5公里是多少英里，不对，多少米 = 5公里是多少米
what's 15% of 80, no, 90 = what's 15% of 90
what's 15% of 80, sorry, 20% = what's 20% of 80
80的15%是多少，说错了，是90 = 90的15%是多少
what time is it in Tokyo, no, Seoul = what time is it in Seoul
what time is it in Tokyo, sorry, thanks = what time is it in Tokyo
what's the weather in Paris, no wait, what's the time in Paris = what's the time in Paris
3pm London in Tokyo, sorry, 4pm = 4pm London in Tokyo
3pm London in Tokyo, sorry, in Seoul = 3pm London in Seoul
10 working days after 3 March, sorry, 15 = 15 working days after 3 March
10 working days after 3 March, no, 5 March = 10 working days after 5 March
10 days after 3 March, sorry, 15 days = 15 days after 3 March
3月5日后10个工作日是几号，不对，15个 = 3月5日后15个工作日是几号
3月5日后10天是几号，不对，3月8日 = 3月8日后10天是几号
""")


@pytest.mark.parametrize(("question", "expected"), PLANS)
def test_a_correction_is_applied_or_asked_about(question, expected):
    made = plan(question)
    assert (outcome(made) if expected == "clarify" else line(made)) == expected
    assert expected == "clarify" or "unread" not in made


@pytest.mark.parametrize(("question", "meant"), SAME_AS)
def test_the_plan_is_that_of_the_question_as_meant(question, meant):
    made = plan(question)
    assert outcome(made) == "tool"
    assert made == plan(meant)
