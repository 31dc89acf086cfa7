"""`update:` and `Problem.update`."""

import random
from fractions import Fraction
from math import prod

import pytest
import sympy

from bayes_sym import InputError, P, Problem, Variable, events, examples

BUCKETS = examples.source("buckets").partition("update:")[0]
BOXES = "Box in {a, b}\nuniform: Box\nurn: Ball from 30 white, 3 black | a\nurn: Ball from 20 white, 20 black | b\n"
TESTS = "P(D) = 0.1\nP(T1 | D) = P(T2 | D) = 0.9\nP(T1 | not D) = P(T2 | not D) = 0.1\n"


def run(facts, task):
    return Problem.parse(facts + task).run()[0]


def test_the_buckets():
    result = run(BUCKETS, "update: Bucket after white, white, white, black, black")
    assert [str(row["A"]) for row in result.posteriors] == ["7/10", "49/58", "343/370", "49/58", "7/10"]
    assert result.by == "proof"
    text = " ".join(str(result).split())
    assert "white[2] is independent of white[1] given A" in text
    assert "white[3] 49/58 7/10 37/58 203/185 343/370 ≈ 0.927 strengthens" in text
    assert "black[4] 343/370 3/10 609/1850 185/203 49/58 weakens" in text


@pytest.mark.parametrize("facts", [BUCKETS, BOXES], ids=["trials", "urns"])
def test_evaluation_gives_the_rows_that_the_proof_gives(facts):
    hypothesis, seen = "Bucket" if facts is BUCKETS else "Box", ["white", "black", "white", "white"]
    short, long = (
        run(facts, f"update: {hypothesis} after {', '.join(listed)}") for listed in (seen, seen + ["white"] * 24)
    )
    assert (short.by, long.by) == ("proof", "evaluation")
    assert {head: column[:8] for head, column in long.table.items()} == short.table
    assert "strengthens" in str(long)


def test_draws_from_an_urn_are_not_called_independent():
    assert "No independence is used" in " ".join(str(run(BOXES, "update: Box after white, black")).split())


def test_a_hypothesis_that_is_ruled_out_stays_at_nought():
    result = run(BOXES, "update: Box after black, black, black, black, white")
    assert [row["a"] for row in result.posteriors][-2:] == [0, 0]
    assert "rules out" in str(result)


def test_a_yes_no_event_has_two_keys():
    result = run(TESTS, "independent: T1, T2 | each D\nupdate: D after T1, T2")
    assert result.values == {"D": Fraction(9, 10), "not D": Fraction(1, 10)}


def test_independence_is_not_assumed():
    result = run(TESTS, "update: D after T1, T2")
    assert (result.status, result.low, result.high) == ("bounded", Fraction(8, 17), 1)
    assert Problem(TESTS).update("D").after("T1").after("T2").values is None


def test_a_prior_that_other_facts_fix():
    facts = BUCKETS.replace("uniform: Bucket", "P(white) = 0.4")
    assert run(facts, "update: Bucket after white, white").values["A"] == Fraction(49, 76)
    fixed = BUCKETS.replace("uniform: Bucket", "P(A) = q\n4 q = 1")
    assert run(fixed, "update: Bucket after white, white").values["A"] == Fraction(49, 76)


def test_symbols():
    q = sympy.Symbol("q")
    values = (
        Problem(BUCKETS.replace("uniform: Bucket", "P(A) = q")).update("Bucket").after("white").after("black").values
    )
    assert sympy.simplify(values["A"] - q) == 0


@pytest.mark.parametrize("count", [2, 40])
def test_impossible_evidence_is_undefined(count):
    facts = "Toss in {H, T}\ntrials: Toss | odd\nP(odd) = 1/2\nP(H | odd) = P(H | not odd) = 1\n"
    assert run(facts, f"update: odd after {'H, ' * count}T").status == "undefined"
    belief = Problem(facts).update("odd").after("H").after("T")
    assert (belief.values, belief.result.status) == (None, "undefined")


@pytest.mark.parametrize(
    ("facts", "task", "words"),
    [
        (BUCKETS, "update: Bucket after 3 white", "one observation or several"),
        (BUCKETS, "update: Bucket after white and black", "white[1], black[2]"),
        (BUCKETS, "update: Bucket after white[1], white[1]", "twice"),
        (BUCKETS, "update: Bucket after whit", "white"),
        (BUCKETS, "update: Ball after white", "any draw"),
        (BUCKETS, "update: Bucket", "after"),
        (TESTS, "update: D after T1, T1", "trials:"),
        (BOXES, "update: Box after " + "white, " * 33 + "black", "urn of 33"),
    ],
)
def test_refusals(facts, task, words):
    with pytest.raises(InputError) as caught:
        run(facts, task)
    assert words in str(caught.value)


def test_each_stage_in_python_stands_by_itself():
    start = Problem(BUCKETS).update("Bucket")
    white = start.after("white")
    assert [stage.values["A"] for stage in (white.after("white"), white.after("black"), white, start)] == [
        Fraction(49, 58),
        Fraction(1, 2),
        Fraction(7, 10),
        Fraction(1, 2),
    ]
    assert white.after("black").result.posteriors[0] == white.values
    assert "strengthens" in str(white)
    with pytest.raises(InputError, match="twice"):
        Problem(TESTS, "independent: T1, T2 | each D").update("D").after("T1").after("T1")


def test_one_more_observation_does_not_go_back_over_the_others(monkeypatch):
    belief = Problem(BUCKETS).update("Bucket")
    monkeypatch.setattr(type(belief), "_observations", None)
    for ball in ["white"] * 478 + ["black"] * 476:
        belief = belief.after(ball)
    assert belief.values["A"] == Fraction(49, 58)


def test_terms_and_whole_tables():
    coin, (heads,) = Variable("Coin", ["fair", "bent"]), events("heads")
    problem = Problem({P(coin): ["1/2", 0.5], P(heads | coin): [Fraction(1, 2), "90%"]}, "trials: heads | Coin")
    assert problem.update(coin).after(heads).after(~heads).values["bent"] == Fraction(9, 34)
    assert problem.solve("P(bent | 1 heads, 1 not heads)").value == Fraction(9, 34)
    assert Problem({P(coin): [0.5, 0.6]}).solve("P(fair)").status == "inconsistent"
    with pytest.raises(InputError, match="needs 2 values"):
        Problem({P(coin): [1]})


@pytest.mark.parametrize("seed", range(8))
def test_one_by_one_is_all_at_once_in_any_order(seed):
    chance = random.Random(seed)
    size, is_drawn = chance.choice([3, 4, 30]), seed % 2
    priors = dict(zip(["h1", "h2", "h3"], [Fraction(1, 2), Fraction(1, 3), Fraction(1, 6)], strict=True))
    names = ["sign"] if is_drawn else [f"w{at}" for at in range(size)]
    rates = {(name, case): Fraction(chance.randint(1, 9), 10) for name in names for case in priors}
    facts = "\n".join(
        [
            "H in {h1, h2, h3}",
            "trials: sign | H" if is_drawn else f"independent: {', '.join(names)} | H",
            *(f"P({case}) = {prior}" for case, prior in priors.items()),
            *(f"P({name} | {case}) = {rate}" for (name, case), rate in rates.items()),
        ]
    )
    seen = [(name, chance.random() < 0.5) for name in names * (size if is_drawn else 1)]
    joint = {
        c: p * prod(rates[name, c] if yes else 1 - rates[name, c] for name, yes in seen) for c, p in priors.items()
    }
    wanted = {case: weight / sum(joint.values()) for case, weight in joint.items()}
    for _ in range(2):
        chance.shuffle(seen)
        words = ["not " * (not yes) + name for name, yes in seen]
        belief = Problem(facts).update("H")
        for word in words:
            belief = belief.after(word)
        at_once = [f"{word}[{at}]" for at, word in enumerate(words, 1)] if is_drawn else words
        assert belief.values == wanted
        assert run(facts, f"\nupdate: H after {', '.join(words)}").values == wanted
        assert run(facts, f"\nP(H | {', '.join(at_once)}) = ?").values == wanted


@pytest.mark.parametrize("facts", [BUCKETS, BOXES], ids=["trials", "urns"])
def test_a_list_of_counts_is_the_next_draws(facts):
    name = "Bucket" if facts is BUCKETS else "Box"
    batches = ["(2 white, 1 black)", "black", "(2 white, 1 black)", "(2 white)"]
    totals = ["2 white, 1 black", "2 white, 2 black", "4 white, 3 black", "6 white, 3 black"]
    wanted = [run(facts, f"P({name} | {counts}) = ?").values for counts in totals]
    assert run(facts, f"update: {name} after {', '.join(batches)}").posteriors == wanted
    stage = Problem.parse(facts).update(name)
    assert [(stage := stage.after(batch)).values for batch in batches] == wanted


def test_a_batch_past_the_end_of_the_urn():
    with pytest.raises(InputError, match="no draw 34"):
        run(BOXES, "update: Box after (20 white), (13 white, 1 black)")


def test_a_value_as_the_hypothesis():
    result = run(BUCKETS, "update: A after white, white")
    assert [{key: str(value) for key, value in row.items()} for row in result.posteriors] == [
        {"A": "7/10", "not A": "3/10"},
        {"A": "49/58", "not A": "9/58"},
    ]


def test_saving_an_update_spares_the_table_that_it_was_read_from(tmp_path):
    table = "| Box | P(Box) | P(red \\| Box) |\n|--|--|--|\n| a | 0.5 | 0.1 |\n| b | 0.5 | 0.3 |\n"
    (tmp_path / "boxes.md").write_text(table)
    updating = Problem.parse("table: boxes.md", folder=tmp_path).update("Box").after("red")
    with pytest.raises(InputError, match="input file"):
        updating.save(tmp_path / "boxes.md")
    assert (tmp_path / "boxes.md").read_text() == table


@pytest.mark.parametrize(
    "observations", ["first(hit) = 3, not hit", "n hit, hit", "first(hit) = 3, (1 hit, 1 not hit)"]
)
def test_the_draw_after_a_wait_needs_its_number(observations):
    with pytest.raises(InputError, match="could be about any draw"):
        Problem.parse(f"trials: hit | A; P(A) = 0.5; P(hit | A) = 0.7; update: A after {observations}")


def test_a_named_list_of_counts_is_spelled_out_for_later_draws():
    facts = "trials: hit | A; P(A) = 0.5; P(hit | A) = 0.7; P(hit | not A) = 0.2; let Good = (2 hit, 1 not hit)"
    page = Problem.parse(f"{facts}; update: A after Good, Good").run().to_text()
    assert "Update A after Good and count(hit[4..6]) = 2" in page
