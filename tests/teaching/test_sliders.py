import pytest

from bayes_sym import InputError, Problem

TEST = "vary: p in {1%, 2%, 4%}\nvary: s in {90%, 95%}\nP(D) = p; P(T | D) = s; P(T | not D) = 5%\nP(D | T) = ?\n"


def shown(widget):
    return "".join(text for output in widget.children[-1].outputs for text in output["data"].values())


def test_a_slider_works_the_problem_again():
    widget = Problem.parse(TEST + "figure: tree").interact(lang="zh")
    assert [(each.description, each.options) for each in widget.sliders] == [
        ("p", ("1%", "2%", "4%")),
        ("s", ("90%", "95%")),
    ]
    assert r"\frac{2}{13}" in shown(widget)
    widget.sliders[0].value = "2%"
    assert r"\frac{18}{67}" in shown(widget) and r"\frac{2}{13}" not in shown(widget)
    assert "第3套" in shown(widget) and "<img" in shown(widget)


def test_they_start_at_the_problem_s_variant():
    assert [each.value for each in Problem.parse(TEST, variant=4).interact().sliders] == ["2%", "95%"]


def test_one_slider_s_values_follow_another_s():
    widget = Problem.parse("vary: n in {2, 4}\nvary: k in {1..n}\nP(A) = k/n\nP(not A) = ?", variant=5).interact()
    n, k = widget.sliders
    assert (n.value, k.value, str(widget.report[0].value)) == ("4", "3", "1/4")
    n.value = "2"
    assert (k.options, k.value, widget.report[0].value) == (("1", "2"), "2", 0)


def test_values_with_no_meaning_leave_no_earlier_answer_standing():
    widget = Problem.parse("vary: n in {2, 0}\nP(A) = 1/n\nP(not A) = ?").interact()
    widget.sliders[0].value = "0"
    assert widget.report is None and shown(widget).startswith("<text>:2:")
    widget.sliders[0].value = "2"
    assert r"\frac{1}{2}" in shown(widget)


def test_they_need_a_vary_line():
    with pytest.raises(InputError, match="no vary: line"):
        Problem.parse("P(A) = 0.5\nP(not A) = ?").interact()
