"""`graph:`, d-separation and evaluation."""

import random
from fractions import Fraction
from itertools import combinations, product
from math import prod

import pytest

from bayes_sym import InputError, P, Problem, Variable, examples
from bayes_sym.kernel.workspace import in_a_new_workspace
from bayes_sym.solve.tasks.evaluation import model_of
from bayes_sym.terms.events import Each, conjunction
from bayes_sym.terms.quantities import Prob
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evaluation import false_fact
from bayes_sym.verdict.evidence import Evaluation
from bayes_sym.verdict.tasks import Ask

BURGLARY = examples.source("burglary")


def chain(length, stay="0.7", leave="0.3", graph=True):
    days = range(1, length + 1)
    lines = ["graph: " + ", ".join(f"R{day - 1} -> R{day} -> U{day}" for day in days) if graph else "", "P(R0) = 1/2"]
    for day in days:
        lines += f"P(R{day} | R{day - 1}) = {stay}", f"P(R{day} | not R{day - 1}) = {leave}"
        lines += f"P(U{day} | R{day}) = 0.9", f"P(U{day} | not R{day}) = 0.2"
    return "\n".join(lines)


def filtered(length):
    return f"P(R{length} | {', '.join(f'U{day}' for day in range(1, length + 1))})"


def naive_bayes(count):
    rates = (f"P(w{at} | spam) = 0.6\nP(w{at} | not spam) = 0.3" for at in range(count))
    return "\n".join(
        [f"independent: {', '.join(f'w{at}' for at in range(count))} | each spam", "P(spam) = 0.5", *rates]
    )


def facts_in(problem):
    return problem.facts_for(problem.sheet.parts[0], [])[0]


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("buckets", [{"A": "7/10", "B": "3/10"}, "7/10", "37/58"]),
        ("spam", ["760/767", {"spam": "760/767", "not spam": "7/767"}]),
        ("umbrella", ["9/11", "621/703", "proved"]),
        ("burglary", ["592242590/2084100239", "proved", "proved"]),
        ("monty-hall", [{"1": "1/3", "2": "2/3", "3": "0"}]),
    ],
)
def test_the_examples(name, answers):
    found = [result.to_dict() for result in Problem.parse(examples.source(name)).run()]
    assert [result.get("value") or result.get("values") or result["status"] for result in found] == answers
    assert {result["by"] for result in found} == {"proof"}


@pytest.mark.parametrize(("length", "by"), [(3, "proof"), (5, "proof"), (300, "evaluation")])
def test_a_hidden_chain_is_the_forward_algorithm(length, by):
    rain = Fraction(1, 2)
    for _ in range(length):
        ahead = rain * Fraction(7, 10) + (1 - rain) * Fraction(3, 10)
        rain = ahead * 9 / (ahead * 9 + (1 - ahead) * 2)
    result = Problem(chain(length)).solve(filtered(length))
    assert (result.value, result.by) == (rain, by)


def test_an_evaluation_prints_its_tables():
    text = str(Problem(chain(30)).solve(filtered(30)))
    assert "P(U1 | R1)" in text
    assert "summed out" in text


def test_an_evaluated_posterior_has_its_table():
    coin, sign = Variable("Coin", ["fair", "bent"]), Variable("Sign", range(100))
    skewed = [Fraction(1, 2), *[Fraction(1, 198)] * 99]
    result = Problem({P(coin): ["3/4", "1/4"], P(sign | coin): [["1/100"] * 100, skewed]}).solve("P(Coin | Sign = 0)")
    assert result.by == "evaluation"
    assert result.table["joint"] == [Fraction(3, 400), Fraction(1, 8)]
    assert result.table["posterior"] == [Fraction(3, 53), Fraction(50, 53)]
    assert "bent 1/4 1/2 1/8 50/53" in " ".join(str(result).split())


def test_naive_bayes_needs_no_graph():
    result = Problem(naive_bayes(60)).solve(f"P(spam | {', '.join(f'w{at}' for at in range(60))})")
    assert (result.value, result.by) == (Fraction(2**60, 2**60 + 1), "evaluation")


def test_a_count_of_forty_events():
    names = [f"e{at}" for at in range(40)]
    problem = Problem(f"independent: {', '.join(names)}", *(f"P({name}) = 1/2" for name in names))
    assert problem.solve(f"P(count({', '.join(names)}) >= 39)").value == Fraction(41, 2**40)


@pytest.mark.parametrize(
    ("facts", "task"),
    [
        (chain(30, graph=False), filtered(30)),
        (chain(30).replace("P(R7 | not R6) = 0.3", ""), filtered(30)),
        (chain(30).replace("P(R7 | not R6) = 0.3", "P(R7 | not R6) = p"), filtered(30)),
        (chain(30).replace("P(R7 | not R6) = 0.3", "P(R7 | not R6) >= 0.3"), filtered(30)),
        (chain(30).replace("R6 -> R7", "R5 -> R7, R6 -> R7"), filtered(30)),
        (chain(30) + "\nP(other) = 1/2", "P(R30 | other)"),
        (naive_bayes(30).replace("each spam", "spam"), "P(w1, w2)"),
        (naive_bayes(30).replace("w1, w2,", "(w1, w2),"), "P(w1, w2)"),
        (naive_bayes(30).replace("w1, w2,", "w1,"), "P(w1, w2)"),
        (naive_bayes(30).replace("w1, w2,", "w1 or w2,"), "P(w1, w3)"),
    ],
    ids=range(10),
)
@in_a_new_workspace
def test_what_the_facts_leave_open_is_not_evaluated(facts, task):
    problem = Problem.parse(f"{facts}\n{task} = ?")
    model = model_of(facts_in(problem))
    assert not model or false_fact(model) or not model.can_evaluate(problem.sheet.parts[0].tasks[0].question.terms)


def test_other_outcomes_of_a_large_model():
    certain = Problem(chain(30).replace("P(U9 | R9) = 0.9", "P(U9 | R9) = 0").replace("not R9) = 0.2", "not R9) = 0"))
    assert certain.solve("P(R30 | R10, U9)").status == "undefined"
    assert certain.solve("P(R30 | R10)").status == "solved"
    clash = Problem(chain(30), "P(U1) = 0.5").solve(filtered(30))
    assert (clash.status, clash.conflict[-1]) == ("inconsistent", 123)
    assert Problem(chain(30), "P(U1) = 0.55").solve(filtered(30)).status == "solved"
    assert Problem(chain(30)).prove(f"{filtered(30)} > 0.89").status == "proved"
    refuted = Problem(chain(30)).prove(f"{filtered(30)} > 0.9")
    assert (refuted.status, len(refuted.counterexample)) == ("refuted", 1)


def test_a_model_too_wide_is_refused_with_its_size():
    pairs = list(combinations(range(26), 2))
    lines = ["graph: " + ", ".join(f"x{a} -> y{a}_{b}, x{b} -> y{a}_{b}" for a, b in pairs)]
    lines += (f"P(x{at}) = 1/2" for at in range(26))
    for (a, b), first, second in product(pairs, ["", "not "], ["", "not "]):
        lines.append(f"P(y{a}_{b} | {first}x{a}, {second}x{b}) = {'1/3' if first == second else '1/2'}")
    with pytest.raises(InputError, match="67,108,864 entries"):
        Problem(*lines).solve(f"P(x0 | {', '.join(f'y{a}_{b}' for a, b in pairs)})")


def test_blocked_paths_are_shown():
    text = str(Problem("graph: A -> B -> D, A -> C -> D").prove("independent(B, C | A)"))
    assert "B ← A → C   A is given" in text
    assert "B → D ← C   the arrows meet at D" in text
    assert r"\leftarrow" in Problem(BURGLARY).prove("independent(burglary, quake)").to_latex()


def test_failing_to_separate_refutes_nothing():
    facts = "graph: A -> B\nP(A) = 1/2\nP(B | A) = P(B | not A) = 1/3"
    assert Problem(facts).prove("independent(A, B)").status == "proved"
    assert Problem(BURGLARY).prove("independent(burglary, quake | John)").status == "refuted"


def test_graph_lines_draw_one_graph():
    assert Problem("graph: A -> B\ngraph: B → C, D").prove("independent(A, (C, D) | B)").status == "proved"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("graph: A -> B\ngraph: B -> A", "circle"),
        ("graph: A -> A", "circle"),
        ("graph: A ->", "ends too soon"),
        ("graph: A <- B", "cannot stand here"),
        ("W in {rain, sun}\ngraph: rain -> wet", "write W"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        Problem(text)


def random_network(chance, count):
    """Its lines, its variables' sizes, and each outcome's probability."""
    sizes = [chance.choice([2, 2, 3]) for _ in range(count)]
    parents = [chance.sample(range(at), min(at, chance.randint(0, 3))) for at in range(count)]
    lines = [f"X{at} in {{0..{size - 1}}}" for at, size in enumerate(sizes)]
    lines.append(
        "graph: "
        + ", ".join(f"X{parent} -> X{at}" for at in range(count) for parent in parents[at])
        + ", " * any(parents)
        + ", ".join(f"X{at}" for at in range(count))
    )
    rows = {}
    for at in range(count):
        for row in product(*(range(sizes[parent]) for parent in parents[at])):
            # A fact makes its condition possible, so only a table that no other depends on may have a zero.
            least = int(any(at in own for own in parents))
            weights = [chance.randint(1, 4), *(chance.randint(least, 4) for _ in range(sizes[at] - 1))]
            rows[at, row] = [Fraction(weight, sum(weights)) for weight in weights]
            given = ", ".join(f"X{parent} = {value}" for parent, value in zip(parents[at], row, strict=True))
            lines += (
                f"P(X{at} = {value}{' | ' * bool(given)}{given}) = {p}" for value, p in enumerate(rows[at, row][:-1])
            )
    chance.shuffle(lines)
    joint = {
        outcome: prod(rows[at, tuple(outcome[p] for p in parents[at])][outcome[at]] for at in range(count))
        for outcome in product(*map(range, sizes))
    }
    return lines, sizes, joint


@pytest.mark.parametrize("seed", range(16))
def test_random_graphs_against_enumeration(seed):
    chance = random.Random(seed)
    count = chance.choice([3, 4, 5, 7, 8])
    lines, sizes, joint = random_network(chance, count)
    problem = Problem(*lines)
    for _ in range(3):
        asked, other, *rest = chance.sample(range(count), chance.randint(3, count))
        seen = {at: chance.randrange(sizes[at]) for at in rest}
        given = [f"X{at} = {value}" for at, value in seen.items()]
        inside = {outcome: p for outcome, p in joint.items() if all(outcome[at] == value for at, value in seen.items())}
        if chance.random() < 0.4:
            given.append(f"X{asked} + X{other} >= 1")
            inside = {outcome: p for outcome, p in inside.items() if outcome[asked] + outcome[other]}
        whole = sum(inside.values())
        wanted = whole and {
            str(v): sum(p for o, p in inside.items() if o[asked] == v) / whole for v in range(sizes[asked])
        }
        result = problem.solve(f"P(X{asked} | {', '.join(given)})", timeout=60)
        assert (result.status, result.values) == (("solved", wanted) if whole else ("undefined", None))
        # That was the evaluator's answer, and this is the derivation's.
        assert [term.value for term in result.terms] == list(wanted.values() if whole else [])


@pytest.mark.parametrize("seed", range(10))
def test_what_d_separation_proves_is_true(seed):
    chance = random.Random(seed)
    lines, sizes, joint = random_network(chance, 5)
    problem = Problem(*lines)
    for first, second in combinations(range(5), 2):
        given = [at for at in range(5) if at not in (first, second) and chance.random() < 0.4]

        def chance_of(outcome, places):
            return sum(p for other, p in joint.items() if all(other[at] == outcome[at] for at in places))

        is_true = all(
            chance_of(o, [first, second, *given]) * chance_of(o, given)
            == chance_of(o, [first, *given]) * chance_of(o, [second, *given])
            for o in product(*(range(size) if at in (first, second, *given) else [0] for at, size in enumerate(sizes)))
        )
        claim = f"independent(X{first}, X{second}{' | ' * bool(given)}{', '.join(f'X{at}' for at in given)})"
        assert problem.prove(claim, timeout=60).status == ("proved" if is_true else "refuted"), claim


@pytest.mark.parametrize("seed", range(25))
@in_a_new_workspace
def test_tables_full_of_zeros_against_enumeration(seed):
    """Elimination drops values that cannot occur and tables that the evidence cuts off. Neither may hide a zero."""
    chance = random.Random(seed)
    nodes = [Variable(f"Z{at}", range(chance.choice([1, 2, 3, 3]))) for at in range(7)]
    parents = {node: chance.sample(nodes[:at], min(at, chance.randint(0, 2))) for at, node in enumerate(nodes)}
    rows, tables = {}, {}
    for node, above in parents.items():
        for row in product(*(range(len(parent.values)) for parent in above)):
            weights = [chance.choice([0, 0, 1, 2]) for _ in node.values]
            weights[chance.randrange(len(weights))] += 1
            rows[node, row] = [Fraction(weight, sum(weights)) for weight in weights]
            tables.setdefault(P(node | above[0], *above[1:]) if above else P(node), []).append(rows[node, row])
    graph = "graph: " + ", ".join([*map(str, nodes), *(f"{p} -> {node}" for node in nodes for p in parents[node])])
    facts = facts_in(Problem(tables, graph))
    evidence = Evaluation(model_of(facts).network)
    outcomes = [dict(zip(nodes, at, strict=True)) for at in product(*(range(len(node.values)) for node in nodes))]
    joint = [(o, prod(rows[n, tuple(o[p] for p in parents[n])][o[n]] for n in nodes)) for o in outcomes]
    for asked in nodes * 2:
        seen = parents[asked] if chance.random() < 0.3 else chance.sample(nodes, chance.randint(1, 3))
        values = {node: chance.randrange(len(node.values)) for node in seen}
        inside = [(o, p) for o, p in joint if values.items() <= o.items()]
        whole = sum(p for _, p in inside)
        wanted = [sum(p for o, p in inside if o[asked] == at) / whole for at in range(len(asked.values)) if whole]
        given = conjunction(node.events[at] for node, at in values.items())
        together = [certify(facts, Ask(Prob(Each("", asked), given)), evidence)]
        for found in together, [certify(facts, Ask(Prob(event, given)), evidence) for event in asked.events]:
            assert {outcome.status for outcome in found} == {"solved" if whole else "undefined"}
            assert [value.value for outcome in found for value in outcome.values] == wanted


def test_an_event_observes_only_the_variable_that_it_settles():
    result = Problem("graph: X -> B -> Z, X -> A").prove("independent(X, Z | each (A and (A or B)))")
    assert result.status == "refuted"


def test_the_arrows_of_a_part_join_those_above_it():
    text = "graph: A, B\npart a\ngraph: A -> B\nprove: independent(A, B)\npart b\nprove: independent(A, B)"
    assert [result.status for result in Problem.parse(text).run()] == ["refuted", "proved"]


def test_a_typed_arrow_joins_a_network(tmp_path):
    (tmp_path / "n.bif").write_text(
        "network n {}\nvariable Rain { type discrete [ 2 ] { yes, no }; }\n"
        "variable Lawn { type discrete [ 2 ] { wet, dry }; }\nprobability ( Rain ) { table 0.2, 0.8; }\n"
        "probability ( Lawn | Rain ) { (yes) 0.9, 0.1; (no) 0.3, 0.7; }\n"
    )
    text = "graph: Lawn -> report\nnetwork: n.bif\nP(report | wet) = 0.8\nP(report | dry) = 0.2\n"
    assert str(Problem.parse(text, folder=tmp_path).solve("P(Rain = yes | report)").value) == "37/113"
    with pytest.raises(InputError, match="circle"):
        Problem.parse(text + "graph: report -> Rain", folder=tmp_path)


def test_only_a_whole_row_leaves_its_condition_open():
    facts = "graph: quake -> alarm, thief -> alarm\nP(quake) = 0\n"
    assert Problem.parse(facts + "P(alarm | quake, thief) = 0.9").solve("P(not quake)").value == 1
    assert Problem.parse(facts + "P(alarm | quake) = 0.9").solve("P(not quake)").status == "inconsistent"
