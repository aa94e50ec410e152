"""A fictional A-share annual report of any length, with the traps of real ones, and the figures it should give."""

import random
from decimal import Decimal
from typing import NamedTuple

from scripts.bench.typesetting import MERGED, Ruling, Typesetter

YEAR = 2025
# A label that ends in ? or ： has no figures.
_BALANCE_SHEET = """
    流动资产： 货币资金 结算备付金? 拆出资金? 交易性金融资产 应收票据 应收账款 预付款项 其他应收款
    其中：应收利息? 存货 一年内到期的非流动资产? 流动资产合计 非流动资产： 长期股权投资 固定资产
    在建工程 无形资产 商誉 非流动资产合计 资产总计 流动负债： 短期借款 向中央银行借款? 应付账款
    应付职工薪酬 流动负债合计 长期借款 负债合计 所有者权益（或股东权益）： 实收资本（或股本） 资本公积
    减：库存股? 未分配利润 归属于母公司所有者权益（或股东权益）合计 少数股东权益
    所有者权益（或股东权益）合计 负债和所有者权益（或股东权益）总计
"""
_INCOME_STATEMENT = """
    一、营业总收入 其中：营业收入 利息收入? 已赚保费? 二、营业总成本 其中：营业成本 税金及附加
    销售费用 管理费用 研发费用 财务费用 其中：利息费用 利息收入 加：其他收益
    投资收益（损失以“－”号填列） 其中：对联营企业和合营企业的投资收益 信用减值损失（损失以“-”号填列）
    三、营业利润（亏损以“－”号填列） 加：营业外收入 减：营业外支出
    四、利润总额（亏损总额以“－”号填列） 减：所得税费用 五、净利润（净亏损以“－”号填列）
    （一）按经营持续性分类? 1.持续经营净利润（净亏损以“－”号填列） （二）按所有权归属分类?
    1.归属于母公司股东的净利润（净亏损以“-”号填列） 2.少数股东损益 八、每股收益：
    （一）基本每股收益(元/股) （二）稀释每股收益(元/股)
"""
_CASH_FLOWS = """
    一、经营活动产生的现金流量： 销售商品、提供劳务收到的现金 经营活动现金流入小计
    经营活动产生的现金流量净额 二、投资活动产生的现金流量： 购建固定资产、无形资产和其他长期资产支付的现金
    投资活动产生的现金流量净额 三、筹资活动产生的现金流量： 筹资活动产生的现金流量净额
    五、现金及现金等价物净增加额 加：期初现金及现金等价物余额 六、期末现金及现金等价物余额
"""
_PROSE = (
    "公司持续完善内部控制体系，各项业务按照既定流程开展，董事会定期听取管理层关于经营情况的汇报。",
    "金融工具按照业务模式和合同现金流量特征分类，相关交易费用在初始确认时计入成本或当期损益。",
    "报告期内，行业竞争格局总体稳定，下游客户对交付周期和产品一致性的要求进一步提高。",
    "固定资产按取得时的实际成本入账，自达到预定可使用状态的次月起采用年限平均法计提折旧。",
)
RISK = "公司出口业务主要以美元结算，人民币汇率波动会带来汇兑损益，公司通过远期结售汇锁定部分敞口以应对汇率风险。"


class Fact(NamedTuple):
    values: tuple[str, str]
    """As printed for the year and for the one before."""
    page: int


class Report(NamedTuple):
    pdf: bytes
    facts: dict[str, Fact]
    """By the statement's name and the printed label: "合并利润表 其中：营业收入"."""


class _Author:
    def __init__(self, name: str, short_name: str, ruling: Ruling, seed: int) -> None:
        self.name, self.short_name = name, short_name
        self.pages = Typesetter(f"{name} {YEAR} 年年度报告全文", ruling, watermark="仅供测试 2099")
        self.facts: dict[str, Fact] = {}
        self._random = random.Random(seed)
        self._is_shanghai_style = seed % 2 == 1
        # Only lines can say that two lines of digits are one number.
        self._narrow = 95 if ruling == "none" else 58

    def _amount(self, label: str = "") -> str:
        if "每股" in label:
            return f"{self._random.uniform(0.1, 3):.2f}"
        sign = -1 if "投资活动产生的现金流量净额" in label or "减值" in label else 1
        return f"{sign * Decimal(self._random.randrange(10**9, 10**12)).scaleb(-2):,}"

    def _amounts(self, count: int) -> list[str]:
        return [self._amount() for _ in range(count)]

    def _unit(self, unit: str = "元") -> None:
        self.pages.text(f"单位：{unit}  币种：人民币" if self._is_shanghai_style else f"单位：{unit}", "right")

    def front(self) -> None:
        pages = self.pages
        for line in (self.name, f"{YEAR} 年年度报告", f"{YEAR + 1} 年 04 月"):
            pages.text(line, "centre")
        pages.new_page()
        pages.text("第二节 公司简介和主要财务指标")
        pages.text("一、公司信息")
        pages.table(
            [["股票简称", self.short_name, "股票代码", "999001"], ["公司的法定代表人", "示例甲", MERGED, MERGED]],
            [120] * 4,
        )
        pages.text("六、主要会计数据和财务指标")
        labels = ("营业收入（元）", "归属于上市公司股东的扣除非经常性损益的净利润（元）")
        rows = [[label, *self._amounts(2), "12.50%", self._amount()] for label in labels]
        rows.append(["加权平均净资产收益率", "8.12%", "7.40%", "0.72%", "6.95%"])
        header = ["", f"{YEAR} 年", f"{YEAR - 1} 年", "本年比上年增减", f"{YEAR - 2} 年"]
        closing = [
            ["", f"{YEAR} 年末", f"{YEAR - 1} 年末", "本年末比上年末增减", f"{YEAR - 2} 年末"],
            ["期末总股本（股）", *self._amounts(2), "3.10%", self._amount()],
        ]
        numbers = pages.table([header, *rows, *closing], [105, self._narrow + 5, 90, 90, 90])
        for row, page in zip(rows, numbers[1:], strict=False):
            self.facts[f"主要会计数据 {row[0]}"] = Fact((row[1], row[2]), page)
        pages.text("八、分季度主要财务指标")
        self._unit()
        quarters = [["", "第一季度", "第二季度", "第三季度", "第四季度"], ["营业收入", *self._amounts(4)]]
        self.facts["分季度 营业收入"] = Fact((quarters[1][3], ""), pages.table(quarters, [95] * 5)[1])

    def discussion(self) -> None:
        pages = self.pages
        pages.text("第三节 管理层讨论与分析")
        pages.text("一、主营业务分析")
        pages.text("报告期内，精密部件业务稳步发展，实现营业收入 3.21 亿元，同比增长 8.00%。")
        pages.text("（1）分行业情况")
        self._unit("万元")
        segments = [
            ["分行业", "营业收入", "营业成本", "毛利率"],
            ["精密部件", "32,100.55", "20,000.10", "37.70%"],
            ["整机", "8,400.00", "7,000.00", "16.67%"],
        ]
        self.facts["分行业 精密部件"] = Fact(("32,100.55", ""), pages.table(segments, [115] * 4)[1])
        pages.text("二、主要控股参股公司分析")
        self._unit("万元")
        subsidiary = ["示例子公司", "子公司", *self._amounts(3)]
        pages.table([["公司名称", "公司类型", "总资产", "营业收入", "净利润"], subsidiary], [90, 70, 105, 105, 105])
        pages.text("三、可能面对的风险")
        pages.text(RISK)

    def statement(self, number: int, title: str, labels: list[str], columns: list[str]) -> None:
        pages, with_notes = self.pages, self._is_shanghai_style
        pages.leave(self._random.randrange(4, 30))
        if with_notes:
            pages.text(title, "centre")
            pages.text(f"{YEAR} 年 12 月 31 日" if "资产负债表" in title else f"{YEAR} 年 1—12 月", "centre")
        else:
            pages.text(f"{number}、{title}")
        pages.text(f"编制单位：{self.name}")
        self._unit()
        rows = [["项目", *["附注"] * with_notes, *columns]]
        for at, label in enumerate(labels):
            is_blank = label.endswith(("?", "："))
            note = ["" if is_blank or at % 3 else f"七、{at}" if at % 2 else str(at)] * with_notes
            rows.append([label.rstrip("?"), *note, *("" if is_blank else self._amount(label) for _ in columns)])
        numbers = pages.table(rows, [150, *[45] * with_notes, self._narrow + 10, 110])
        for row, page in zip(rows[1:], numbers[1:], strict=True):
            if row[-1]:
                self.facts[f"{title} {row[0]}"] = Fact((row[-2], row[-1]), page)
        pages.text("法定代表人：示例甲 主管会计工作负责人：示例乙")

    def statements(self) -> None:
        self.pages.text("第十节 财务报告")
        self.pages.text("二、财务报表")
        dated = self._is_shanghai_style
        moments = [f"{YEAR} 年 12 月 31 日", f"{YEAR - 1} 年 12 月 31 日"] if dated else ["期末余额", "年初余额"]
        periods = [f"{YEAR} 年度", f"{YEAR - 1} 年度"] if dated else ["本期发生额", "上期发生额"]
        kinds = (
            ("资产负债表", _BALANCE_SHEET, moments),
            ("利润表", _INCOME_STATEMENT, periods),
            ("现金流量表", _CASH_FLOWS, periods),
        )
        for at, (kind, labels, columns) in enumerate(kinds):
            self.statement(2 * at + 1, f"合并{kind}", labels.split(), columns)
            self.statement(
                2 * at + 2, f"母公司{kind}", [label for label in labels.split() if "归属" not in label], columns
            )

    def notes(self, until_page: int) -> None:
        """They repeat the statements' labels with other figures."""
        self.pages.text("七、合并财务报表项目注释")
        number = 0
        while self.pages.page < until_page:
            number += 1
            self.pages.text(f"{number}、重要联营企业的财务信息")
            self.pages.text("".join(self._random.sample(_PROSE, 3)))
            self._unit(self._random.choice(["元", "元", "万元"]))
            labels = self._random.sample(
                ["货币资金", "存货", "固定资产", "资产合计", "负债合计", "营业收入", "净利润", "财务费用", "库存商品"],
                8,
            )
            rows = [
                ["项目", "期末余额", MERGED, "期初余额", MERGED],
                ["", "账面余额", "账面价值", "账面余额", "账面价值"],
            ]
            self.pages.table([*rows, *([label, *self._amounts(4)] for label in labels)], [95] * 5)


def annual_report(name: str, short_name: str, *, pages: int, ruling: Ruling = "rectangles", seed: int = 0) -> Report:
    """An odd seed gives Shanghai's layout, with a 附注 column and dated headers, and an even one Shenzhen's."""
    author = _Author(name, short_name, ruling, seed)
    author.front()
    author.discussion()
    author.statements()
    author.notes(pages)
    return Report(author.pages.finish(), author.facts)
