"""Sums on the question's own figures, and on a document's."""

import copy
import random
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support.sums import converse, failures, first_line
from tool_receipts.evidence.verifying import VerificationError
from tool_receipts.evidence.verifying.content import check_calculations
from tool_receipts.normalize.wordlists import read_word_list
from tool_receipts.reading.sums.terms import WORDS
from tool_receipts_local.indexing.builder import build

DOCUMENTS = Path(__file__).parents[3] / "samples" / "documents"


def test_each_case_gets_its_figures_and_each_look_alike_goes_to_the_documents(world):
    assert failures(world, Path(__file__).with_name("cases.txt")) == []


def test_a_question_that_invites_the_wrong_sum_gets_the_right_figure_or_none(world):
    assert failures(world, Path(__file__).with_name("misleading_cases.txt")) == []


def test_a_share_that_the_story_did_not_name_is_asked_about(world):
    answer = world.ask("8 out of 50 failed. What's the pass rate?")
    assert (answer["status"], "which part of which whole" in answer["answer"]) == ("clarify", True)


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("赢了300，输了120，一共多少", "“输了120”"),
        ("衣服200，鞋子300，鞋子后来退了，一共花了多少", "“鞋子后来退了”"),
        ("Rent of 1,200 is shared by 3, but one moved out. How much each?", "“but one moved out”"),
    ],
)
def test_the_words_that_the_working_has_no_use_for_are_quoted(world, question, unread):
    answer = world.ask(question)
    assert (answer["status"], unread in answer["answer"]) == ("clarify", True)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("6除3", "“除”按“除以”理解"),
        ("Split a 600 bill with 3 friends", "Each person: 150"),
        ("Split a 600 bill with 3 friends", "I counted you as one more person"),
        ("从3亿涨到4.5亿，涨了多少亿", "增加：50%；相差：150,000,000（1.5 亿）"),
        ("230 people, 48 per bus, how many buses do we need?", "Needed: 5."),
        ("100块钱能买几个12块的本子", "按整数计：8。"),
        ("苹果8块一斤，50块能买几斤", "= 6.25"),
    ],
)
def test_the_answer_is_in_the_terms_that_were_asked_for(world, question, said):
    assert said in world.ask(question)["answer"]


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("3晚一共900元，每晚多少", "每晚：300 元。"),
        ("年薪24万，月薪多少", "每月：20,000。"),
        ("60,000 a year, how much per month?", "Per month: 5,000."),
    ],
)
def test_a_result_for_a_period_is_named_by_it(world, question, line):
    assert first_line(world.ask(question)) == line


def test_a_sum_starts_no_function_and_shows_its_working(world):
    answer = world.ask("标价2600，先打九折，再减150，然后我们四个人平摊，一人多少")
    assert answer["answer"] == "每人：547.5。\n计算过程：2,600 × 90% = 2,340；2,340 − 150 = 2,190；2,190 ÷ 4 = 547.5。"
    assert (world.invoked, answer["tool_receipts"]) == ([], [])


def test_an_altered_step_does_not_replay(world):
    answer = copy.deepcopy(world.ask("10,000 at 5% compounded annually for 10 years"))
    answer["calculations"][0]["result"] = "16290"
    with pytest.raises(VerificationError, match="future_value"):
        check_calculations(answer)


@pytest.mark.parametrize(
    ("expression", "line"),
    [
        ("1 / 7000", "1 ÷ 7,000 ≈ 0.000142857."),
        ("98765 / 43", "98,765 ÷ 43 ≈ 2,296.86."),
        ("0.1 + 0.2", "0.1 + 0.2 = 0.3."),
        ("1 / 3 * 3", "Result: 1."),
        ("-2^2", "Result: -4."),
        ("2^3^2", "Result: 512."),
        ("10²", "10 ^ 2 = 100."),
        ("200 + 10%", "Result: 220."),
        ("2 / 3 to 4 decimal places", "Result: 0.6667."),
    ],
)
def test_precedence_and_display(world, expression, line):
    assert first_line(world.call("calculator", {"expression": expression}, lang="en")) == line


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("9**9**9", "too large"),
        ("100!", "too large"),
        ("0.5^99999999999", "too small"),
        ("5 / (3 - 3)", "divides by zero"),
        ("0 / 0", "divides by zero"),
        ("log 0", "no result"),
        ("__import__('os').getcwd()", "couldn't read"),
        ("+".join("1" * 40), "couldn't read"),
    ],
)
def test_what_has_no_result_is_refused_with_its_cause(world, expression, cause):
    answer = world.call("calculator", {"expression": expression}, lang="en")
    assert (answer["status"] != "answered", cause in answer["answer"]) == (True, True)


def test_a_default_is_said_back_and_an_open_choice_gets_both(world):
    assert "按等额本息计算" in world.ask("公积金贷款60万 20年 2.85% 月供")["answer"]
    both = first_line(world.ask("How much interest on 1,000 at 10% a year for 2 years?"))
    assert ("Simple interest: 200;" in both, "Compound interest: 210;" in both) == (True, True)


def test_two_percentages_in_no_stated_order_are_asked_about(world):
    assert world.ask("200 plus 10% service charge and 7% tax, total?")["status"] == "clarify"
    assert "235.4" in first_line(world.ask("200 plus 10% service charge, then 7% tax, total?"))


@pytest.mark.parametrize(
    ("question", "result"),
    [
        ("2025年营业收入的15%是多少", "192975000"),
        ("What is 15% of 2025 revenue?", "192975000"),
        ("2025年营业收入加上500万是多少", "1291500000"),
        ("2025年营业收入平均到4个季度是多少", "321625000"),
        ("What was revenue in 2025 divided by 4?", "321625000"),
        ("2025年营业收入按年末汇率折合成美元再加5%手续费是多少", "192946849.704"),
        ("2025年营业收入的10%按年末汇率折合成美元", "18375890.448"),
    ],
)
def test_steps_on_a_documents_figure(world, question, result):
    build(DOCUMENTS, world.index)
    answer = world.ask(question)
    assert (answer["status"], answer["calculations"][-1]["result"]) == ("answered", result)


def _expression(chance, depth):
    """In symbols, with its exact value."""
    if depth == 0:
        number = chance.randint(1, 999)
        return str(number), Fraction(number)
    (left, first), (right, second) = (_expression(chance, chance.randrange(depth)) for _ in range(2))
    results = {"+": first + second, "-": first - second, "*": first * second}
    if second:
        results["/"] = first / second
    sign = chance.choice(list(results))
    return f"({left} {sign} {right})", results[sign]


def test_any_expression_agrees_with_exact_fractions(world):
    chance = random.Random(15)
    for _ in range(60):
        text, value = _expression(chance, 4)
        call = (answer := world.call("calculator", {"expression": text}))["plan"]["calls"][0]
        result = answer["calculations"][call["formula"]["results"]["result"]]["result"]
        assert abs(Fraction(result) - value) <= Fraction(1, 10**30), text


def test_no_jumble_of_its_words_breaks_it(world):
    chance = random.Random(15)
    words = [phrase for path in WORDS.glob("*.txt") for section in read_word_list(path) for phrase in section.phrases]
    figures = ["0", "1", "3", "12", "250", "1,200", "5%", "九折", "$80", "40欧元", "3 years", "多少", ",", "(", "-"]
    for _ in range(400):
        question = " ".join(chance.choice(chance.choice([words, figures])) for _ in range(chance.randint(2, 8)))
        assert "error" not in converse(world, question), question
