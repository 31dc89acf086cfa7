"""Derivations and proofs in probability, checked by a small kernel and printed as a textbook would."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .terms import Outside

if TYPE_CHECKING:
    from . import rules
    from .api.by_hand import Derivation
    from .api.operators import SD, Cov, E, Var
    from .api.problem import Problem, derive, prove
    from .api.result import Result
    from .language import InputError
    from .teaching.marking import mark
    from .teaching.weaving import weave
    from .teaching.worksheets import worksheet
    from .terms.events import Or, Variable, events
    from .terms.quantities import P

# Loaded on first use, so that the command line can prepare for SymPy's import before it happens.
_HOMES = {
    "Cov": "api.operators",
    "Derivation": "api.by_hand",
    "E": "api.operators",
    "InputError": "language",
    "Or": "terms.events",
    "P": "terms.quantities",
    "Problem": "api.problem",
    "Result": "api.result",
    "SD": "api.operators",
    "Var": "api.operators",
    "Variable": "terms.events",
    "derive": "api.problem",
    "events": "terms.events",
    "load_ipython_extension": "notebook",
    "mark": "teaching.marking",
    "prove": "api.problem",
    "weave": "teaching.weaving",
    "worksheet": "teaching.worksheets",
}
__all__ = [
    "SD",
    "Cov",
    "Derivation",
    "E",
    "InputError",
    "Or",
    "P",
    "Problem",
    "Result",
    "Var",
    "Variable",
    "derive",
    "events",
    "mark",
    "prove",
    "rules",
    "weave",
    "worksheet",
]


def _text(term: Any) -> str:
    from .printing.formulas.notation import Notation

    return Notation().show(term)


def _latex(term: Any) -> str:
    from .printing.formulas.latex import Latex
    from .printing.formulas.notation import Notation

    return Latex().show(Notation().tree(term))


def _as_quantity(thing: object) -> Any:
    from .conversion import as_quantity
    from .terms.events import Variable

    return _applied("number", thing) if isinstance(thing, Variable) else as_quantity(thing)


def _applied(sign: str, *operands: object) -> Any:
    from .api.operators import applied

    return applied(sign, *operands)


Outside.text, Outside.latex, Outside.as_quantity, Outside.applied = _text, _latex, _as_quantity, _applied


def __getattr__(name: str) -> Any:
    if name == "rules":
        return import_module(".rules", __name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
