"""Each row is a passage, a text, and after `=` the figures in the text that the passage does not support."""

import pytest

from tests.support.attesting import rows, unsupported

PASSAGES = """
The budget is $5 million. | The budget is $5. = $5
The budget is $5 million. | 预算为500万美元。 =
Staff get 5 days of leave. | 员工有五天假期。 =
Staff get 5 days of leave. | Staff get five weeks. = five weeks
Costs fell 12% to 800. | Costs rose 12%, to 800. = 12%
The net loss was 3.2 million. | Net result: -3.2m. =
新规自2026年4月1日起施行。 | 新规从2026年5月1日开始执行。 = 2026年5月1日
新规自2026年4月1日起施行。 | 从2026-05-01开始执行 = 2026-05-01
9月28日之后5个工作日 | 从9月28日往后数五个工作日 =
There are 19 working days. | There are 19 working hours. = 19 working hours
It has applied since 1 April 2026. | 自2026年4月1日起施行 =
There was 46 mm of rain in 2025. | 2025年降雨46毫米 =
免费托运23公斤 | 可以免费托运23千克 =
723.87 CNY | 約可兌換720元人民幣 =
22,876 JPY and 212,629 KRW | About 22,900 yen or 212,600 won. =
465 sq m | 465 m² =
5,005 sq ft | 5,005 square yards = 5,005 square yards
It opens at 09:30. | It opens at 9.30am. =
The offset is UTC-07:00. | It is 07:00. = 07:00
降水概率80% | 降雨概率八成，不是六成。 = 六成
增长 148.92% | 大降148.92% = 148.92%
From 1.0274 USD to 1.181 USD | 由1.0274升至1.181 =
Code 7: the break lasts 5 days. | 连休七天 = 七天
1 USD = 155.758 JPY | Each euro gets you about 155.8 yen. = 155.8 yen
1 USD = 6.80882 CNY | 人民币对美元中间价为6.8088 =
Beijing is 4 h ahead of Dubai. | 迪拜比北京慢4小时。迪拜比北京快四小时。 = 四小时
美元兑日元下跌 8.06% | It changed by 8.1%. Return: 8.06%. = 8.06%
Wind up to 5 km/h | 最大风速每小时5公里 =
22 December 2026 | 12月22日后 =
1,280 × 85% | 打八五折，8.5折，不是七五折 = 七五折
It is in week 37. | The 37th ISO week =
耗水量 2,630,000，即 2,630,000 吨 | 耗水263万升 = 263万升
It fell 20%. | 第2题：降幅是20% =
Inflate to 32 psi. | 32 kPa, or 32 psi = 32 kPa
It holds 5 US gallons. | 5 gallons, 5美制加仑, not 5 imperial gallons = 5 imperial gallons
功率为75千瓦 | 75 kW, not 75 hp = 75 hp
No figures here. | 五粮液一直是第一，三亚也一样。See AB-1234, the 10-K, Q&A and the S&P 500: one of a kind. =
"""


@pytest.mark.parametrize(("pair", "wrong"), rows(PASSAGES))
def test_a_passage_supports_its_figures_however_they_are_spelled(world, pair, wrong):
    passage, text = pair.split(" | ")
    assert unsupported(world.app.attest(text, passages=[passage])) == wrong


@pytest.mark.parametrize(
    ("unit", "wrong"), [("百万元", ""), ("CNY million", ""), ("CNY m", ""), ("万元", "3,713"), ("百万美元", "3,713")]
)
def test_a_headings_unit_holds_for_its_column(world, unit, wrong):
    table = f"| 年份 | 货币资金（{unit}） |\n|---|---|\n| 2022 | 3,713 |"
    assert unsupported(world.app.attest(table, passages=["2022年货币资金为37.13亿元"])) == wrong
