"""Each row is a text, and after `=` the figures in it that its evidence does not support."""

import random

import pytest

from tests.support.attesting import rows, unsupported
from tests.support.world import World
from tool_receipts.attest.figures import find_figures
from tool_receipts.builtin.units.table import table
from tool_receipts_local.indexing.builder import build

TEXTS = {
    "2025年6月13日100美元是多少人民币": """
100美元约718元。 =
On June 13, 2025, $100 bought about 720 yuan, at 7.18 yuan per dollar. =
一百美元可以换七百多元人民币（2025/6/13）。 =
USD/CNY stood at 7.1822 on 2025-06-13, so USD 100 = RMB718.22. =
１００美元＝７１８．２２元 =
1. 美元兑人民币汇率为7.18\\n2. 约合¥718 [1] =
100 USD was 720 yuan. = 720 yuan
100美元约合781.22元。 = 781.22元
100 dollars is 718.22 yen. = 718.22 yen
100 CNY is 718.22 USD. = 100 CNY; 718.22 USD
CNY/USD was 7.18. = 7.18
1 EUR = 7.18 CNY = 1 EUR; 7.18 CNY
7.18 yuan to the euro = 7.18 yuan
100美元约合718.22万元 = 718.22万元
-718.22 CNY, and a fee of 2%. = -718.22 CNY; 2%
On 14 June 2025 it was 7.18. = 14 June 2025
2024年6月13日是7.18 = 2024年6月13日
Thursday 13 June 2025 = Thursday 13 June 2025
about 1,000 yuan = 1,000 yuan
just under 720 yuan, well over 700 =
over 720 yuan = 720 yuan
""",
    "2025年6月3日到6月6日美元兑日元涨了多少": """
The dollar rose 0.8% from 143.16 to 144.26 yen between June 3 and June 6. =
6月3日至6日上涨百分之零点七七，平均143.72 =
It changed by 0.77% in June 2025, over four days. =
The dollar fell 0.77%. = 0.77%
美元兑日元下跌了1.11 = 1.11
It ended 0.77% lower. = 0.77%
a change of -0.77% = -0.77%
It rose 7.7%. = 7.7%
in July 2025 = July 2025
""",
    "2025年美元兑人民币平均汇率": """
2025年美元兑人民币平均汇率约为7.187。 =
On 13 June 2025 it stood at 7.1822. =
The high was 7.3498, on April 9. =
2025年美元兑人民币平均汇率为7.178。 = 7.178
The high was 7.3498, on April 22. = April 22
""",
    "明天上海下不下雨": """
Tomorrow, January 6, Shanghai has 18 to 26°C and a 5% chance of rain; sunrise is at 6:06 am. =
明天（1月6日）18.3-25.5度，下午6点06分日落，风速21.6公里/小时，PM2.5不详 =
18.3 to 25.5°F = 18.3; 25.5°F
零下18.3度 = 零下18.3度
winds of 21.6 mph = 21.6 mph
Sunset is at 6:16 pm. = 6:16 pm
""",
    "5.9 feet in metres": """
5.9 ft is about 1.8 metres. =
5.9 ft is 1.798 yards. = 1.798 yards
""",
    "32 psi in bar": """
32 psi is 2.21 bar. =
32 psi is 2.21 kPa. = 2.21 kPa
""",
    "星槎仪器2025年营收同比增长多少": """
2025年营收12.87亿元，较2024年的10.94亿元增长17.6%。 =
Revenue grew about 18% to CNY 1.29 billion in 2025, up 192.5 million yuan. =
营业收入128,650万元 =
营业收入128,650元 = 128,650元
Revenue was $1.29 billion. = $1.29 billion
营收同比下降17.6% = 17.6%
2023年营收1.29亿元 = 2023年; 1.29亿元
""",
}


@pytest.fixture(scope="module")
def answers(tmp_path_factory, pytestconfig):
    world = World(tmp_path_factory.mktemp("home"))
    build(pytestconfig.rootpath / "samples/documents", world.index)
    return world.app, {question: world.ask(question) for question in TEXTS}


@pytest.mark.parametrize(("question", "text", "wrong"), [(q, *row) for q in TEXTS for row in rows(TEXTS[q])])
def test_a_figure_holds_only_with_its_digits_sign_scale_unit_and_direction(answers, question, text, wrong):
    app, answered = answers
    attestation = app.attest(text.replace("\\n", "\n"), [answered[question]])
    assert (unsupported(attestation), attestation.supported) == (wrong, not wrong)


def test_every_answer_supports_its_own_words(answers):
    app, answered = answers
    assert [unsupported(app.attest(answer["answer"], [answer])) for answer in answered.values()] == [""] * len(TEXTS)


def test_each_unit_is_known_by_the_names_that_answers_give_it():
    names = [(code, kind, name) for code, (kind, _, _, *both) in table()["units"].items() for name in both]
    unknown = {name for code, kind, name in names if (kind, code) not in find_figures(f"12 {name}")[0].units}
    # After a figure these are as likely a scale, a score or another word.
    assert unknown == {"m", "K", "W", "in", "li", "zhang", "fen", "分", "桶（石油）"}


def test_any_text_is_read_with_true_spans(answers):
    chance, pieces = random.Random(17), [piece for texts in TEXTS.values() for piece in texts.split()]
    for _ in range(200):
        text = chance.choice(["", " "]).join(
            piece[chance.randrange(len(piece)) :] for piece in chance.sample(pieces, 8)
        )
        attestation = answers[0].attest(text, passages=[text])
        assert all(text[figure["start"] : figure["end"]] == figure["text"] for figure in attestation.figures)
