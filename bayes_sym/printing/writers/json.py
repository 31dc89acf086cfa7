"""Results as JSON. Nothing is elided."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from ...explain.answer import Answer
from ...language import Text
from ...problem.facts import Reading
from ...problem.sheet import Sheet
from ...terms.arithmetic import Num, Parameter, Quantity, Root
from ...terms.base import replace, subterms
from ...terms.events import EMPTY, OMEGA, Family
from ...terms.numerals import fraction_text
from ...terms.quantities import Prob, parameters
from ...verdict.outcome import Outcome
from ...verdict.tasks import Update
from ...verdict.working import Line
from ..formulas.chinese import notation_for
from ..formulas.latex import Latex
from ..formulas.notation import Notation
from ..pages.answers import counterexample_lines

_PLAIN_NAME = re.compile(r"(?!(?:sqrt|CRootOf|oo)$)[^\W\d]\w*")


def write_results(sheet: Sheet, answers: Iterable[Answer], lang: str) -> str:
    line: dict[str, Any] = {"file": sheet.file, "results": [result(answer, lang) for answer in answers]}
    if sheet.variant is not None:
        line["variant"] = sheet.variant
    if accounts := _accounts((reading for part in sheet.parts for reading in part.readings), lang):
        line["read"] = accounts
    return json.dumps(line, ensure_ascii=False) + "\n"


def _accounts(readings: Iterable[Reading], lang: str) -> list[str]:
    return [sentence.plain(lang) for reading in readings for sentence in reading.account]


def value_text(value: Quantity, names: Mapping[str, str]) -> str:
    """Exact, in lowest terms and in SymPy's syntax."""
    if isinstance(value, Num):
        return fraction_text(value.value)
    return str(replace(value, {Parameter(own): Parameter(shown) for shown, own in names.items()}).to_sympy())


def _parameter_names(values: Iterable[Quantity]) -> dict[str, str]:
    """Each name in the values, and the parameter that it stands for. A reader's `eval` never gets a user's text."""
    own = sorted({parameter.name for value in values for parameter in parameters(value)})
    unused = (name for number in count(1) if (name := f"_{number}") not in own)
    return {name if _PLAIN_NAME.fullmatch(name) else next(unused): name for name in own}


def result(answer: Answer, lang: str = "en", readings: Iterable[Reading] = ()) -> dict[str, Any]:
    outcome, notation, words = (
        answer.outcome,
        notation_for(answer.spelling, lang, elide=False),
        Notation(answer.spelling.in_words),
    )
    found: dict[str, Any] = {"task": answer.task.text if answer.task else "", "status": answer.status}
    if answer.part is not None:
        found["part"] = answer.part
    names = _parameter_names(outcome.values)
    if names:
        found["parameters"] = names
    if outcome.by:
        found |= _values(outcome, names) | {"by": outcome.by, "assumes": list(map(words.assumption, outcome.assumes))}
    if answer.status == "bounded":
        for side, bound, reached, infinite in zip(
            ("low", "high"), outcome.bounds, outcome.reached, ("-oo", "oo"), strict=True
        ):
            found |= {side: infinite if bound is None else value_text(bound.right, names), f"{side}_reached": reached}
    optional = {
        "line": answer.line,
        "mistake": answer.diagnosis.mistake,
        "conflict": list(outcome.conflict_lines),
        "counterexample": counterexample_lines(answer, words),
        "read": _accounts([*readings, *answer.readings], lang),
        "explanation": [notation.plain(piece) for piece in answer.verdict if isinstance(piece, Text)],
    }
    found |= {key: value for key, value in optional.items() if value}
    if answer.status in ("correct", "wrong"):
        found["remarks"] = [remark._asdict() for remark in answer.remarks]
    return found | {"steps": [_step(step.line, notation, words) for step in answer.steps]}


def _values(outcome: Outcome, names: Mapping[str, str]) -> dict[str, Any]:
    values, labels = [value_text(value, names) for value in outcome.values], outcome.labels
    if not labels:
        return {"value": values[0]} if values else {}
    if not values:
        return {"of": labels[outcome.position % len(labels)]} if outcome.status == "bounded" else {}
    size = len(labels)
    rows = [dict(zip(labels, values[start : start + size], strict=True)) for start in range(0, len(values), size)]
    return {"values": rows[-1], **({"posteriors": rows} if isinstance(outcome.question, Update) else {})}


def _step(step: Line, notation: Notation, words: Notation) -> dict[str, str]:
    claim = notation.tree(step.claim)
    found = {"rule": step.rule, "text": claim.typed, "latex": Latex().show(claim)}
    if step.reason:
        found["reason"] = notation.plain(step.reason)
    if not step.is_supposed and all(map(_can_be_typed, subterms(step.claim))):
        found["claim"] = words.show(step.claim)
    return found


def _can_be_typed(term: object) -> bool:
    if isinstance(term, Prob):
        return term.event is not OMEGA
    return not (isinstance(term, Root | Family) or term is EMPTY)
