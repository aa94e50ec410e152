"""Questions that are easily taken for a simpler one. A row ends with what is said back as unread, after "!"."""

import pytest

from tests.support.planning import line, plan, table

QUESTIONS = table("""
北京会下2个小时雨吗 = 北京 10-14 +rain !2个
明天北京会下两个小时雨吗 = 北京 10-15 +rain !两个
明天北京会下一天雨吗 = 北京 10-15 +rain +wet_hours
北京下2个小时会下雨吗 = 北京 10-14 [10, 12] +rain
will the weather in London get better = London 10-14 !better
is the weather in London going to improve this weekend = London 10-17 10-18 !improve
I'd better check the weather in Paris tomorrow = Paris 10-15
which day has the best weather in Paris this week = Paris 10-14 10-18 +dry +temperature +compare
这周杭州哪天天气最好 = 杭州 10-14 10-18 +dry +temperature +compare
明天去杭州最好带伞吗 = 杭州 10-15 +umbrella
明天北京会变天吗 = 北京 10-15 +cooling; 北京 10-15 +rain
北京明天天气会好转吗 = 北京 10-14 +dry +temperature +compare; 北京 10-15 +dry +temperature +compare
北京天气什么时候好转 = 北京 10-14 10-20 !好转
北京哪天最暖和 = 北京 10-14 10-20 +warm +compare
这周哪天风最小 青岛 = 青岛 10-14 10-18 +wind !最小
3个工作日后北京天气 = clarify 北京 ?date
weather in Paris 3 working days from now = clarify Paris ?date
weather in London on the last working day of the month = clarify London ?date
weather in London on working days next week = London 10-19 10-23
下周工作日北京天气 = 北京 10-19 10-23
has it rained in Austin lately = Austin 09-15 10-14 +rain
上海最近下过雨吗 = 上海 09-15 10-14 +rain
上海周一下雨了吗 = 上海 10-12 +rain
今晚到明早北京最低多少度 = 北京 10-14 [18, 36] +low +temperature
weather in Paris tomorrow >> warmer than today? = Paris 10-15 +hot +compare; Paris 10-14 +hot +compare
weather in Paris tomorrow >> warmer than Rome? = Paris 10-15 +hot +compare; Rome 10-15 +hot +compare
weather in Paris tomorrow >> and Rome? >> which is warmer = Rome 10-15 +hot +compare; Paris 10-15 +hot +compare
weather in Paris and Rome >> which is warmer = Paris 10-14 +hot +compare; Rome 10-14 +hot +compare
明天上海天气 >> 比今天呢 = 上海 10-15 +compare; 上海 10-14 +compare
明天上海天气 >> 北京呢 >> 哪个冷 = 北京 10-15 +cold +compare; 上海 10-15 +cold +compare
明天上海天气 >> 再往后两天呢 = 上海 10-17
weather in Paris on Friday >> a week later? = Paris 10-23
is the NYSE open on Friday >> two days earlier? = NYSE 10-14
how long until the NYSE closes = NYSE 10-14 open_now +hours
港股还有多久收盘 = HKEX 10-14 open_now +hours
A股明天开吗 >> 几点 = SSE 10-15 +hours
A股和港股共同的交易日是哪几天 = SSE 01-01 12-31 +common_days; HKEX 01-01 12-31 +common_days
A股和港股下周共同的交易日 = SSE 10-19 10-25 +common_days; HKEX 10-19 10-25 +common_days
which days next week are both NYSE and LSE open = NYSE 10-19 10-25 +common_days; LSE 10-19 10-25 +common_days
weather in Paris on Saturday >> any better on Sunday? = Paris 10-18 +dry +temperature
""")


@pytest.mark.parametrize(("question", "expected"), QUESTIONS)
def test_the_plan_is_of_what_was_asked(question, expected):
    made = plan(question)
    assert " !".join([line(made), *made.get("unread", ())]).replace("2026-", "") == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("weather in Paris at the end of the week", "clarify Paris ?date"),
        ("is the NYSE open at the end of the week", "clarify NYSE ?date"),
        ("weather in Paris at the end of next week", "Paris 2026-10-23"),
        ("USD to EUR at the end of the week", "USD EUR 2026-10-16"),
    ],
)
def test_on_a_sunday_the_end_of_the_week_is_not_taken_for_the_friday_gone(question, expected):
    assert line(plan(question, now="2026-10-18T10:00")) == expected


def test_a_few_common_trading_days_are_listed(world):
    answer = world.ask("A股和港股2026年10月19日到23日共同的交易日有哪几天")["answer"]
    assert "即10月20日、10月21日、10月22日、10月23日。" in answer
