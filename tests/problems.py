"""Problems that are hard to print."""

from bayes_sym import Problem, examples
from bayes_sym.verdict.theorems import THEOREMS

SCREENING = "P(D) = 1%\nP(T | D) = 90%\nP(T | not D) = 10%\nP(D | T) = ?\n"
WEATHER = """\
Weather in {rain, wind, sun}
P(rain) = 20/100
P(wind) = 30/100
P(sun) = 50/100
P(run | rain) = 4/20
P(run | wind) = 27/30
P(run | sun) = 30/50
P(rain | run) = ?
"""
BUCKETS = """\
Bucket in {light, dark}
Ball in {white, black}
uniform: Bucket
P(white | light) = 7/10
P(white | dark) = 3/10
trials: Ball | Bucket
update: Bucket after white, white, black
"""
AWKWARD = ["R&D #1", "age ≥ 65", "50%", "a_b", "α", "[19,65)", "Medical", r"\input{x}", "<b>", "*x*", "$5 | $6", "a--b"]
CHINESE = ["下雨", "颱風", "晴天"]


def posterior(names, evidence="seen", figures=("tree",)):
    """Equally likely hypotheses with these names, and the posterior of one and of all."""
    quoted = [f'"{name}"' for name in names]
    lines = [f"Cause in {{{', '.join(quoted)}}}"]
    for at, name in enumerate(quoted, 1):
        lines += [f"P({name}) = 1/{len(names)}", f'P("{evidence}" | {name}) = {at}/{len(names) + 1}']
    lines += [f'P({quoted[0]} | "{evidence}") = ?', *(f"figure: {kind}" for kind in figures)]
    return "\n".join([*lines, f'P(Cause | "{evidence}") = ?'])


LONG = "a patient who was admitted overnight with chest pain"
HARD = {
    "twelve": posterior([f"hypothesis_{number}" for number in range(1, 13)]),
    "long": posterior([f"{LONG} {number}" for number in range(3)], "the second blood test came back positive"),
    "awkward": "title: R&D #1 at 100% <b> \\input{x}\n" + posterior(AWKWARD),
    "chinese": "title: 天气与跑步\n" + posterior(CHINESE, "跑步", ("tree", "grid")),
    "figures": SCREENING + "figure: tree\nfigure: grid\npart b\n" + BUCKETS + "figure: update\nfigure: tree",
    "notes": r"""
note: Given $T$, the illness has {P(D | T)}: $P(D \mid T) \ne P(T \mid \bar D)$, for \$5 or 10% of #1_a *b* [c](d).
note: $\sum_{i=1}^n \frac12 x_i^2 \le \sqrt[3]{\alpha} + \left(\binom{n}{k}\right) \cdot 5% \{A_1\}_2 \text{a_b}$，好
"""
    + SCREENING,
    "parameters": "P(D) = p\nP(T | D) = s\nP(T | D') = lambda\nP(D | T) = ?\nfigure: tree",
    "variables": """
X in {-1, 0, 1, 2}
P(X = k) = c (k + 2) for k in X
P(X) = ?
figure: bars
let Gain = 2 if X > 0 else -1
E(abs(X) + Gain) = ?
part b
P(A) = 0.5; P(B) = 0.4; P(A and B) = 0.1
P(A or B) = ?
figure: venn
part c
chain: rain
P(rain[1]) = 1; P(rain[n+1] | rain[n]) = 0.7; P(rain[n+1] | not rain[n]) = 0.2
P(rain[n]) = ?
figure: states
E(first(not rain)) = ?
""",
    "outcomes": """
P(A) = 0.6
P(B) = 0.7
P(A ∩ B) = ?
prove: P(A | B) = P(B | A)
prove: P(A ∪ B) <= P(A) + P(B)
check: P(A ∩ B) = P(A) P(B) = 0.42
part b
P(A ∩ B) = 0.1
P(A | B) = ?
""",
}


def built_in():
    """The reports of every example and theorem."""
    sources = [*map(examples.source, examples.names()), "\n".join(f"derive: {name}" for name in THEOREMS)]
    return [Problem.parse(source, folder=examples.FOLDER).run() for source in sources]
