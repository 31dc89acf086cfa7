"""Every keyword has a Chinese spelling, which the manual lists and which says the same."""

from pathlib import Path

import pytest

from bayes_sym import Problem
from bayes_sym.reading.statements.dispatch import KEYWORDS
from bayes_sym.reading.syntax import keywords
from bayes_sym.verdict.tasks import METHODS
from bayes_sym.verdict.theorems import THEOREMS

TABLES = [table for table in vars(keywords).values() if isinstance(table, keywords.Words)]
MANUAL = (Path(__file__).parents[2] / "docs/notation.md").read_text(encoding="utf-8")


def test_no_word_is_left_out():
    assert KEYWORDS.keys() <= keywords.STATEMENTS.spellings.keys()
    assert {*METHODS, *THEOREMS} == keywords.RULES.spellings.keys()


def test_the_manual_lists_the_first_spelling_of_each():
    pairs = [(word, others[0]) for table in TABLES for word, others in table.spellings.items()]
    assert [word for word, chinese in pairs if chinese.isascii() or f"`{word}` {chinese}" not in MANUAL] == []


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        (
            "标题：题；一\n说明：甲，乙。\n划分：A，B\n已知P(A)=0.3，P(C|A)=0.1；P(C|B)=0.2\n求P(A|C)，用条件概率公式",
            "title: 题；一\nnote: 甲，乙。\npartition: A, B\nP(A) = 0.3\nP(C|A) = 0.1\nP(C|B) = 0.2\n"
            "P(A|C) = ? by definition",
        ),
        (
            "X属于{1..6}；等可能：X；令A=X>4\n部分 1\n检查：P(A)=2/6\n推导：乘法公式\n证明：A 蕴含 X>1",
            "X in {1..6}; uniform: X; let A = X > 4\npart 1\ncheck: P(A) = 2/6\nderive: product-rule\n"
            "prove: A implies X > 1",
        ),
        (
            "箱∈{甲，乙}；等可能：箱\n重复试验：中|每个 箱\nP(中|甲)=0.5；P(中|乙)=0.2\n"
            "更新：箱 观测到 中，(2次中，1次不中)",
            "箱∈{甲，乙}; uniform: 箱\ntrials: 中|each 箱\nP(中|甲)=0.5; P(中|乙)=0.2\n"
            "update: 箱 after 中, (2 中, 1 不中)",
        ),
        (
            "不放回抽取：球 取自 3个红球，2个白球\n求P(计数(红球[1..2])=1)和几率(红球)",
            "urn: 球 from 3 红球, 2 白球\nP(count(红球[1..2])=1) = ?\nodds(红球) = ?",
        ),
        (
            "变式：p∈{0.1，0.2}\n有向图：A→B\n互斥：A，C\n独立：B，D\nP(A)=p\n表格：\n|W|P(W)|\n|a|0.3|\n|b|0.7|\n求P(a)",
            "vary: p in {0.1, 0.2}\ngraph: A -> B\nexclusive: A, C\nindependent: B, D\nP(A)=p\n"
            "table:\n|W|P(W)|\n|a|0.3|\n|b|0.7|\nP(a)=?",
        ),
    ],
)
def test_the_same_page(chinese, english):
    assert Problem.parse(chinese).run().to_text() == Problem.parse(english).run().to_text()
