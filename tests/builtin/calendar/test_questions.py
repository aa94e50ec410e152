"""Questions about dates, asked on Wednesday 10 June 2026 in Shanghai."""

import datetime as dt
import random

import pytest

from tests.support.planning import outcome, plan, table

NOW = dt.datetime(2026, 6, 10, 2, 30, tzinfo=dt.UTC)


def ask(world, conversation, **request):
    world.now = NOW
    *history, query = conversation.split(" >> ")
    return world.ask(query, history=history, **request)


SHOWN = table("""
# Which way, and from which day
The permit expires 30 September. I must renew 60 days ahead. By when? = Saturday 1 August 2026
What's the date 60 days ahead? = Sunday 9 August 2026
Second dose is 21 days after the first, which was on 6 June. When's that? = Saturday 27 June 2026
租约还有45天到期，那是几号 = 2026年7月25日
It's been 40 days since the operation. What date was the operation? = Friday 1 May 2026
公告6月6日发布，异议期30日，哪天届满 = 2026年7月6日
The option vests 18 months after 15 September 2026. Vesting date? = 15 March 2028
Count 120 days forward from 3 March = 1 July 2026
Day 200 of 2027 is what date? = 19 July 2027
国庆节后第三天是几号 = 不是从假期结束算起
国庆假期结束后第三天是几号 = 2026年10月10日
2026年五一前最后一天上班是几号 = 2026年4月30日
样品6月12日寄出，海运要38天，预计几号到港 = 2026年7月20日
工期原定7月10日完工，现在要延后25天，是哪天 = 2026年8月4日
Bring the 20 July launch forward by two weeks. What's the new date? = Monday 6 July 2026
Push the 3 July review back a fortnight. What date is that? = Friday 17 July 2026
The event is 60 days away. What's the date? = 9 August 2026
我7月1号出发，玩12天，几号回来 = 2026年7月13日
活动从6月28日到7月6日，一共几天 = 9天（首尾都算）
7月5日交稿，从今天起延后10天是哪天 = 2026年6月20日
发票5月20日开的，30天后付款，碰到非工作日往后顺延，是哪一天 = 2026年6月22日
Delivery was promised for 12 September but is running three weeks late. New date? = 3 October 2026
# Which days are counted
预产期1月16日，现在还差多少天 = 220天
离年底12月31号还剩几天，KPI要来不及了 = 204天
离明年年底12月31号还剩几天 = 569天
How many days until the end of the year, 31 December? = 204 days
How many days since the start of the year, 1 January? = 160 days
2026年4月份扣掉清明还有几个工作日 = 21个工作日
How many days are in the year to 31 March 2028? = 366 days, counting both
How many days from the start of the year to 31 March? = 89 days
Rent was due on 20 May. How many days overdue is it? = 21 days
How many days have I got before the 30 June tax deadline? = 20 days
We moved in on 3 June 2026. How many days have we lived here? = 7 days
When's the next leap year? = leap year is 2028
上一个闰年是哪一年 = 闰年是2024年
# Festivals and breaks
冬至吃饺子，去年冬至是几号来着 = 2025年12月21日
2029年春节在一月还是二月，具体哪天 = 2029年2月13日
When did the Year of the Dragon start in 2024? = 10 February 2024
Date of Grain Rain this year please = 20 April 2026
2026年国庆节是怎么调休的 = 调休上班日：9月20日、10月10日
How long is the Labour Day break in China in 2026? = 5 days
When do offices in China reopen after National Day 2026? = resumes on Thursday 8 October
Is the Friday after Thanksgiving a federal holiday? = In the United States
# Sums
展会9月8号开幕，要提前三周寄样品，那是几号寄 = 2026年8月18日（周二）
合同2027年3月20日到期，到期日前60天是几月几日，我好设个提醒 = 2027年1月19日
两个半月太笼统了，就说从今天起十周以后的日其吧 = 2026年8月19日
3月1日起第100天是哪天 = 2026年6月8日
6月12日开票，月结30天，哪天到期 = 2026年7月30日
Invoice dated 27 May 2026, net 45 calendar days. When is it due? = Saturday 11 July 2026
31 August 2026 plus 3 months = 30 November 2026
what's 1 June + 30 days - 5 days = Friday 26 June 2026
Invoice dated 3 June - 30 days. When is it due? = Friday 3 July 2026
Work back 12 weeks from 30 November for me, what date is that = 7 September 2026
6月1日开票，账期三十天，哪天到期 = 2026年7月1日
我3月15号入职的，试用期六个月，啥时候转正啊 = 2026年9月15日
船6月22日离港，海上走35天，清关再加4天，几号能提货？ = 2026年7月31日
need to give 60 days notice before 31 Dec, so when's the latest I can send it = 1 November 2026
They said 7-10 business days from June 12, US. When should I expect it? = Wednesday 24 June 2026
Our club meets on the third Thursday of the month. What date is that in September 2026? = 17 September 2026
Payroll is on the last working day of the month in China. What date was that in February 2026? = 28 February 2026
9月18日之后中日两国都上班的第一天是哪天 = 2026年9月24日
First day after June 18 that's a business day in both the US and China? = 22 June 2026
Rent is due 9 August 2026, rolling to the next Singapore business day if that isn't one. When do I pay? = 11 August
还款日是9月25日，碰上节假日就提前到前一个工作日，那应该哪天还 = 2026年9月24日
5 TARGET days after 30 March 2026 = 8 April 2026
Counting both the first and last day, how many days is 17 June through 9 July? = 23 days
香港今年7月有幾個工作天？星期六、日和公眾假期都不算 = 22個工作日
US business days in November 2026? = 19 working days
我是1992年8月5日出生的，今年多大了 = 33年
今年国庆放几天，从几号到几号 = 连休7天
What holiday is on 19 June in the US? = Juneteenth
10月1日是什么节 = 国庆
When is Easter 2027 = 28 March 2027
2027年清明是4月几号，要安排回乡扫墓 = 2027年4月5日
今年什么时候入伏 = 2026年7月15日
2025年闰几月 = 闰6月
What's today in the Chinese calendar? = day 25 of month 4
10月10号要上班吗 >> 那11号呢 = 2026年10月11日
Is 3 July a working day in the UK? >> and the 6th? = Monday 6 July 2026
今年中秋是哪天 >> 明年呢 = 2027年9月15日
今年中秋是哪天 >> 还有几天 = 107天
今年七夕是哪天 >> 农历几号 = 七月初七
What's 90 days from 1 July >> is that a working day in the US? = 29 September 2026 is an ordinary working day
what's a fortnight on Thursday = 25 June 2026
今天到底是周三还是周四 = 2026年6月10日（周三）
My passport was issued 12 Nov 2019, valid for ten years. Expiry? = 12 November 2029
The notice says pay within 21 days of 2 June. Deadline? = 23 June 2026
Dad turns 70 on 2 Feb 2027, what day of the week is that so I can book = Tuesday
Wedding is 17 October!! how many sleeps = 129 days
I paid on 3 April and it's now 10 June, how many days has it been = 68 days
下一个节气是啥，哪天 = 夏至：2026年6月21日
When's Mid-Autumn this year and is it on a weekend = Friday 25 September 2026
三天前的前一天是几号 = 2026年6月6日
从下周一开始算10天，最后一天是几号 = 2026年6月24日
It was due on 3 July but got pushed back two weeks. What's the date now? = 17 July 2026
days since 2020-03-11 = 2,282 days
How many days from Dec 20 to Jan 5 = 5 January 2027
下周一到周五有几个工作日 = 4个工作日
How many bank holidays are left this year in England? = 4 days
2026年1月15日出生属什么 = 属蛇
I was wondering when Mid-Autumn is = 25 September 2026
会员是5月18号开的，季卡90天，哪天过期 = 2026年8月16日
猫3月28号打的第一针，隔21天打第二针，是哪天 = 2026年4月18日
一个月零十天以后是几号 = 2026年7月20日
考研12月19号，倒计时多少天 = 192天
we moved in on 9 Sept 2023, how long have we lived here in days = 1,005 days
10月9号是周五吧，那10号补不补班 = 2026年10月10日（周六）在中国内地是调休上班日
My 2-week holiday starts on 3 July. What day of the week is that? = Friday 3 July 2026
今天交的材料，说15个工作日办结，从明天起算是哪天 = 2026年7月2日
试用期从4月20日开始，三个月，最后一天是？ = 2026年7月19日
I've booked 21 nights from 28 July. What's my checkout date? = 18 August 2026
8月15日是周六，顺延到下一个工作日是几号 = 2026年8月17日
药一个疗程28天，6月3号开始吃的，吃到哪天 = 2026年7月1日
Dad was born on lunar 1962, month 4, day 11. What's that in the Western calendar? = 14 May 1962
Which ISO week contains 3 December 2026? = week 49
What date is the Monday of ISO week 45, 2026? = 2 November 2026
third Thursday in October this year = 15 October 2026
Turn lunar 10th month, 15th day of 2026 into a normal date = 23 November 2026
八月十五中秋节是阳历哪天 = 2026年9月25日
明年元宵节离春节几天 = 14天
距我生日11月3号还有多久 = 146天
审批要5个工作日，周五（6月12日）提交，下周几出结果 = 2026年6月22日
今年中秋节前最后一个上班的日子是哪天 = 2026年9月24日
the second-to-last business day of September in Hong Kong = 29 September 2026
距离国庆放假还有多少个工作日 = 2026年10月1日
五一之后120天是几号 = 2026年8月29日
subtract 90 days from 15 March 2027 = 15 December 2026
In three weeks and two days, what will the date be? = 3 July 2026
I need the month-end date for the month that is 75 days from now. = 31 August 2026
The container left port 17 days ago. What date was that? = 24 May 2026
90天后是几号 >> 120天呢 = 2026年10月8日
# Which way a length runs, when no word says
The exam is on 20 July and the course takes 6 weeks. When should I start? = 8 June 2026
婚礼10月1日，定制要45天，最晚哪天下单 = 2026年8月17日
landlord needs 2 months notice and I want to be out by 30 September. latest I can tell him? = 30 July 2026
my passport renewal went in on 4 May and they quote 10 weeks, when should I have it back? = 13 July 2026
I started antibiotics on Monday and it's a 10 day course, when do I finish? = after Monday 8 June 2026
周一交的材料，要5个工作日，哪天能拿 = 2026年6月8日（周一）之后
Invoice dated 3 June, net 30. When is it due if it has to be a working day in the US? = forward to Monday 6 July
# What is said of the days
如果今天是周五，10天后是周几 = （周一）
30天后是几号 >> 再过10天呢 = 2026年7月20日
7月10日到7月15日请假，一共请几天 = 6天（首尾都算）
Is 03/04/2027 a working day in the UK? = 3 April 2027
Due 15 June, paid 18 June. How many working days late? = 3 working days
今年中秋比国庆早几天 = 6天
How many days from Easter 2027 until Easter 2028? = 385 days
# What is left of a term
My visa lets me stay 180 days, arrived 12 March. How many days have I got left? = leaves 90 days
牛奶生产日期是5月3号，保质期21天，还能喝几天 = 已过17天
# Counts and numbers
从3月1日到3月31日有多少个周末 = 4个周末
我6月3号开始健身的，今天是第几天 = 8天（首尾都算）
what's the gap between 3 March and 19 October in weeks = 32 weeks and 6 days
how many Sundays in August = Sundays is 5
How many Fridays are left this year? = Fridays is 29
Quit smoking on January 1st! how many days have I managed so far? = 160 days
离高考还有多少天啊，明年6月7号考 = 362天
Any clue what weekday my birthday lands on next year? It's 23 August. = Monday 23 August 2027
去年12月1号到今天过去多少天了（不算头一天） = 191天
2026年1月1日到1月31日首尾都算共多少天 = 31天
2028年2月有几天 = 29天
how many days til christmas = 198 days
How many weeks until 21 August? = 10 weeks and 2 days
ISO week no. for 1 January 2027? = week 53 of 2026
下个月15号是礼拜几啊 = 周三
What number week of the year is Halloween in? = week 44
# Working days
last business day of March 2027 in Germany = The last working day of the month is Wednesday 31 March 2027
2026年4月29日后的第五个工作日 = 2026年5月9日
2025年9月22日至10月17日，首尾都算，共几个工作日 = 16个工作日
10月最后一个工作日是哪天 = 2026年10月30日
按美国联邦假日算，7月1号之后第3个工做日是哪天 = 2026年7月7日
HK bank said four working days after 29 June (Mon-Fri, skipping Hong Kong public holidays). So when? = 6 July 2026
10 days after 18 June, excluding weekends = 2 July 2026
What is the working day before 1 October in mainland China? = 30 September 2026
How many working days in August 2026 in England? >> and in Scotland? = Scotland
Invoice dated 2 September 2026, net 30, rolled over Chinese and US holidays. When is it due? = forward to Thursday 8 Oct
30 days after 1 October 2026, modified following, TARGET = back to Friday 30 October
今年10月扣掉国庆加上补班，实际上几天班 = 18个工作日
Billable days in England from 21 December 2026 to 8 January 2027 inclusive, no weekends or bank holidays? = 12 working
# Holidays
今年春节国家规定的假期是从哪天开始放的 = 2026年2月15日（周日）至2026年2月23日（周一），连休9天
中秋连休完了哪天回来上班？按今年国务院的安排 = 2026年9月28日（周一）恢复上班
when is the next public holiday in Hong Kong = Dragon Boat Festival, on Friday 19 June 2026
今年下半年还有哪些法定节假日 = 10月1日（周四）至10月3日（周六）：国庆节
# The almanac
今年除夕是大年二十九还是三十 = 腊月廿九
2001年2月1日出生的是属龙还是属蛇 = 属蛇
Is Chinese New Year in January or February in 2028? = 26 January 2028
Convert lunar 2026, tenth month, twentieth day to the solar calendar. = 28 November 2026
再过一百天是农历几月几号 = 八月初八
When is the next Year of the Goat? = 6 February 2027
下一个马年是哪一年 = 2038年
茶园问2027年谷雨的日期 = 2027年4月20日
明年清明节气在四月几号 = 2027年4月5日
啥时候立秋啊今年 = 立秋是2026年8月7日
今年小雪是哪天 = 2026年11月22日
2025年闰六月初十是阳历几月几日 = 2025年8月3日
2025年8月3日是农历几号 = 乙巳年闰六月初十
我的农历生日是3月23号，今年是阳历哪天 = 2026年5月9日
明年属什么 = 属羊
We're closing for Chinese New Year. When is it next year? = 6 February 2027
When is Christmas? = 25 December 2026
lantern festivel 2026 was on which date? = 3 March 2026
Marketing needs the date of Qixi, Chinese Valentine's Day, for next year = 8 August 2027
The 23rd day of the twelfth lunar month of 2026, what's that in the Western calendar? = 30 January 2027
""")


@pytest.mark.parametrize(("question", "shown"), SHOWN)
def test_the_answer_shows(world, question, shown):
    answer = ask(world, question)
    assert (answer["status"], shown in answer["answer"]) == ("answered", True)


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("按国家的调休安排，今年10月10号周六要上班吗", "要上班。"),
        ("請問今年10月19號在香港算不算工作日？", "不是工作日。"),
        ("9月25号放假不", "休息。"),
        ("Quote valid for 30 days, issued 22 May. Is it still valid?", "Yes. "),
        ("5月20日生产的，保质期7天，还有效吗", "不是。"),
        ("今天是礼拜一吗", "不是。"),
        ("Is 11 November 2026 a business day in the US?", "No. "),
        ("Is Saturday 10 October a working day in both China and the UK?", "No. "),
        ("Is Sunday 14 June a public holiday in England?", "No. "),
        ("Are offices closed in Japan on 23 September?", "Yes. "),
        ("想在农历八月初六领证，那天是周末吗", "不是。"),
        ("Does 5 October count as a working day in China this year?", "No. "),
        ("Will offices in Seoul be open on 9 October?", "No. "),
        ("今年有闰月吗", "没有。"),
        ("Is next Monday a day off in Australia?", "No. "),
        ("香港7月1号放不放假，我要寄件过去", "休息。"),
        ("保质期6个月，生产日期2025年8月1日，过期了吗", "是的。"),
        ("今年是马年吗", "是的。"),
        ("Is 2027 the Year of the Monkey?", "No. "),
        ("45天后要上班吗", "不用上班。2026年7月25日"),
        ("2 weeks from next Monday, is that a working day in the UK?", "Yes. In the United Kingdom (England and"),
        ("Is 4 July on a weekend?", "Yes. "),
        ("Does Halloween 2026, October 31, fall on a Saturday?", "Yes. "),
        ("Was TARGET open on 1 May 2026?", "No. "),
        ("is 2100 a leap year", "No. "),
    ],
)
def test_yes_or_no_comes_first(world, question, start):
    assert ask(world, question)["answer"].startswith(start)


@pytest.mark.parametrize(
    ("question", "status", "said"),
    [
        ("2028年10月有多少个工作日", "partial", "尚未公布"),
        ("how many working days in March 2050 in England", "unsupported", "2015 to 2035"),
        ("9999999 days from now is what date", "unsupported", "year 9999"),
        ("99999年1月1日是星期几", "unsupported", "9999年之间"),
        ("what day of the week is 1 January 99999", "unsupported", "year 9999."),
        ("2月30日之后10天是哪天", "clarify", "2月30日"),
        ("我们单休，6月有几个工作日", "clarify", "单休"),
        ("一个半月后是哪天", "clarify", "多少天"),
        ("When is Independence Day in India?", "unsupported", "India"),
        ("When is Thanksgiving in Canada?", "answered", "12 October 2026"),
        ("Is 3 July a working day in Mongolia?", "unsupported", "Mongolia"),
        ("What date is 10 days after the zorb hearing on 1 July?", "partial", "zorb hearing"),
        ("What date is 10 days after 1 July, not counting Fridays?", "clarify", "Fridays"),
    ],
)
def test_a_limit_or_a_doubt_is_said(world, question, status, said):
    answer = ask(world, question)
    assert (answer["status"], said in answer["answer"]) == (status, True)


@pytest.mark.parametrize(
    "question",
    [
        "年假有几天",
        "8月有几个周六要值班",
        "公司春节放几天假",
        "中秋节福利什么时候发",
        "入职3个月后什么时候转正",
        "报销要几个工作日才能到账？",
        "合同6月1日签的，什么时候到期",
        "项目3月2号启动，到今天第几周了",
        "When is the Christmas party?",
        "When does our fiscal year start?",
        "What's on Thursday?",
        "6月22号提离职，要提前30天，最后一天是哪天，是工作日吗",
        "Is the deadline Friday?",
        "I ordered on 5 June. How many days do I have left?",
        "How many Mondays can I work from home in August?",
        "龙年纪念币什么时候发行",
        "我今天买的股票最早哪天能卖",
        "明年春节比今年早几天",
        "How many days later is Easter 2028 than Easter 2027?",
        "Is Sunday Times open today?",
        "I joined on 3 March. How many days of leave have I used so far?",
        "HR wants to know when the Christmas bonus is paid",
        "I resign on 1 July with 4 weeks' notice. When should I start?",
        "When is payday this month?",
        "How many days' holiday do I get in Germany?",
    ],
)
def test_a_look_alike_stays_with_the_documents(question):
    assert outcome(plan(question)) == "docs"


@pytest.mark.parametrize(
    ("question", "day"),
    [
        ("The invoice is dated 3 March 2026. What was the USD/CNY rate 30 days after the invoice?", "2026-04-02"),
        ("发票3月3日开的，开票后30天那天美元兑人民币汇率是多少", "2026-04-02"),
        ("EUR/USD rate on T+2 from 30 April 2026", "2026-05-05"),
    ],
)
def test_a_rate_takes_the_day_that_was_worked_out(world, question, day):
    answer = ask(world, question)
    assert (answer["status"], answer["tool_receipts"][-1]["params"]["date"]) == ("answered", day)


@pytest.mark.parametrize(
    "question", ["Is Chinese New Year in January or February in 2030, and on what day?", "明年春节是哪天，星期几"]
)
def test_a_bare_second_question_is_not_about_today(world, question):
    assert [call["tool"] for call in ask(world, question)["plan"]["calls"]] == ["calendar"]


def test_a_plain_sum_needs_no_receipt_and_holidays_need_one_for_many_questions(world):
    assert ask(world, "45天后是哪天")["tool_receipts"] == []
    asked = ask(world, "8 working days after 12 June")
    called = world.call("calendar", {"date": "2026-07-01", "add": -3, "unit": "working_day", "countries": ["中国"]})
    assert called["tool_receipts"] == asked["tool_receipts"]
    assert called["calculations"][-1]["result"] == "2026-06-26"
    assert world.invoked == ["calendar"]


@pytest.mark.parametrize("params", [{"add": 1.5}, {"ask": "lunar", "add": 3}, {"end_date": "2027-02-01"}])
def test_a_call_that_makes_no_sense_is_refused(world, params):
    assert "error" in world.call("calendar", params)


def test_counting_back_the_working_days_that_were_added_gives_their_number(world):
    pick = random.Random(3)
    for _ in range(25):
        common = {"unit": "working_day", "countries": pick.sample(["CN", "US", "SA", "GB-SCT", "TARGET"], 2)}
        start, n = dt.date(2024, 1, 1) + dt.timedelta(pick.randrange(700)), pick.randint(1, 250)
        end = world.call("calendar", {"date": str(start), "add": n, **common})["calculations"][-1]["result"]
        count = world.call("calendar", {"ask": "count", "date": str(start), "end_date": end, "ends": "last", **common})
        assert count["calculations"][-1]["result"] == str(n)


def test_no_jumble_of_its_words_breaks_the_grammar(world):
    pick = random.Random(11)
    questions = [question for question, _ in SHOWN] + ["3pm London time in Tokyo", "纽约和这边的时差是几小时"]
    for _ in range(400):
        one, other = pick.sample(questions, 2)
        jumble = one[: pick.randrange(len(one))] + other[pick.randrange(len(other)) :]
        assert "error" not in ask(world, jumble), jumble


@pytest.mark.parametrize(
    ("question", "is_said"),
    [
        ("Is 9 March 2027 a holiday in the Philippines?", True),
        ("Is 10 March 2027 a working day in the Philippines?", True),
        ("2027年3月阿联酋有多少个工作日", True),
        ("5 working days after 5 March 2027 in Kenya", True),
        ("5 working days before 12 March 2027 in Kenya", True),
        ("Is 16 March 2027 a working day in the Philippines?", False),
        ("Is 10 March 2027 a holiday in Singapore?", False),
    ],
)
def test_a_date_that_waits_on_the_moon_is_said_to_be_an_estimate(world, question, is_said):
    answer = ask(world, question)
    said = any(words in answer["answer"] for words in ("It is an estimate", "日期是估计"))
    assert (answer["status"], said) == ("answered", is_said)
