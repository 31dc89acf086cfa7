"""The base of all terms, and the only file that knows SymPy's base classes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import Field, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform, get_origin
from weakref import ref

import sympy

from ..language import InputError, Text
from . import Outside

if TYPE_CHECKING:
    # SymPy has no annotations. With its own classes as bases, a type checker would accept any attribute of a term.
    class Basic:
        args: tuple[Any, ...]
        default_assumptions: ClassVar[Any]

        def has(self, *patterns: Any) -> bool: ...
        def subs(self, *changes: Any) -> Any: ...

    class Expr(Basic): ...
else:
    from sympy import Basic, Expr

T = TypeVar("T", bound="Term")
_SET_BY_SYMPY = ("_assumptions", "_mhash")


USE_SYMPY = Text("for SymPy's own functions, first make an ordinary expression with .to_sympy()")


class IllFormed(TypeError):
    """A term was given fields that it cannot have."""


class _Reference(ref):
    __slots__ = ("key",)
    key: tuple[Any, ...]


# A WeakValueDictionary would do, but its methods are a third of the cost of making a term.
_interned: dict[tuple[Any, ...], _Reference] = {}


def _forget(reference: _Reference, interned: dict[tuple[Any, ...], _Reference] = _interned) -> None:
    if interned.get(reference.key) is reference:
        del interned[reference.key]


@dataclass_transform(field_specifiers=(field,), eq_default=False, frozen_default=True)
class Term(Basic):
    """A class's annotations are its fields: plain data, and then its parts, which are terms.

    With `rest`, any number of parts of that type may follow. A leaf has no parts: it names a variable and then
    gives data. Equal terms are one object, so comparing and hashing cost nothing.
    """

    fields: tuple[Any, ...] = field(init=False)
    parts: tuple["Term", ...] = field(init=False)
    _names: ClassVar[tuple[str, ...]] = ()
    _types: ClassVar[tuple[Any, ...]] = ()
    _defaults: ClassVar[tuple[Any, ...]] = ()
    _rest_type: ClassVar[type | None] = None
    _data = _terms = _parts = slice(0)
    # What SymPy would otherwise keep in slots of each term.
    _assumptions: ClassVar[Any]
    _args = property(attrgetter("parts"))
    _mhash = None

    def __init_subclass__(cls, leaf: bool = False, init: bool = True, rest: type | None = None) -> None:
        if not cls.__module__.startswith(f"{__package__}."):
            raise IllFormed(f"{cls.__name__} is no term of this package")
        super().__init_subclass__()
        cls._assumptions = cls.default_assumptions
        own = {
            name: get_origin(kind) or kind
            for name, kind in cls.__annotations__.items()
            if not isinstance(vars(cls).get(name), Field)
        }
        if own or rest:
            _lay_out(cls, own, leaf, rest)

    def __new__(cls, *fields: Any) -> Self:
        if len(fields) < len(cls._defaults):
            fields += cls._defaults[len(fields) :]
        # By their ids, or a variable and the events that it keeps would hold each other in the table for ever.
        key = (cls, fields[cls._data], *map(id, fields[cls._terms]))
        reference = _interned.get(key)
        if reference is not None and (known := reference()) is not None:
            return known
        term = object.__new__(cls)
        attributes = term.__dict__
        attributes.update(zip(cls._names, fields))  # noqa: B905
        attributes["fields"], attributes["parts"] = fields, fields[cls._parts]
        types = cls._types
        if len(fields) > len(types) and cls._rest_type:
            types += (cls._rest_type,) * (len(fields) - len(types))
        if not (len(fields) == len(types) and all(map(isinstance, fields, types)) and term._is_well_formed()):
            raise IllFormed(f"{cls.__name__} cannot have the fields {fields}")
        made = _Reference(term, _forget)
        made.key = key
        # Two threads may have made the same term at once.
        if (known := _interned.setdefault(key, made)()) is None:
            _interned[key] = made
        return term if known is None else known

    @classmethod
    def existing(cls, *fields: Any) -> Self | None:
        """The term with these fields, if anything holds one. This makes none."""
        reference = _interned.get((cls, fields[cls._data], *map(id, fields[cls._terms])))
        return reference() if reference else None

    def _is_well_formed(self) -> bool:
        """What the types of the fields do not say. A class with no fields only stands above others."""
        return bool(self._names or self._rest_type)

    def __setattr__(self, name: str, value: object) -> None:
        if name not in _SET_BY_SYMPY:
            raise AttributeError(f"a term cannot be changed, so {name} cannot be set")
        self.__dict__[name] = value

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a term cannot be changed, so {name} cannot be deleted")

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return Term.__new__, (type(self), *self.fields)

    @property
    def data(self) -> tuple[Any, ...]:
        """The fields that are not parts."""
        return self.fields[: len(self.fields) - len(self.parts)]

    def with_parts(self, *parts: "Term") -> Self:
        return Term.__new__(type(self), *self.data, *parts)

    def _hashable_content(self) -> tuple[Any, ...]:
        return (repr(self.data), *self.parts)

    @property
    def func(self) -> Callable[..., Any]:
        """How SymPy rebuilds a term, as in `subs`. What it puts in becomes a term too."""
        return self._rebuilt

    def _rebuilt(self, *args: Any) -> Self:
        try:
            return self.with_parts(*(arg if isinstance(arg, Term) else Outside.as_quantity(arg) for arg in args))
        except IllFormed:
            _refuse(self)

    @property
    def free_symbols(self) -> set[Any]:
        return set().union(*(arg.free_symbols for arg in self.args))

    def _sympystr(self, printer: object = None) -> str:
        return Outside.text(self)

    _sympyrepr = _sympystr

    def _latex(self, printer: object = None, exp: str | None = None) -> str:
        return Outside.latex(self) if exp is None else f"\\left({Outside.latex(self)}\\right)^{{{exp}}}"

    def _pretty(self, printer: Any) -> Any:
        return printer._print(str(self))

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"

    def __str__(self) -> str:
        return Outside.text(self)

    __repr__ = __str__


def _lay_out(cls: Any, own: Mapping[str, Any], is_leaf: bool, rest: type | None) -> None:
    cls._names = cls.__match_args__ = tuple(own)  # type: ignore[misc]
    cls._types, cls._rest_type = tuple(own.values()), rest
    cls._defaults = tuple(vars(cls).get(name) for name in own)
    plain = len([kind for kind in cls._types if not issubclass(kind, Term)])
    if is_leaf:
        cls._data, cls._terms, cls._parts = slice(1, None), slice(1), slice(0)
    else:
        cls._data, cls._terms, cls._parts = slice(plain), slice(plain, None), slice(plain, None)


def _refuse(term: Term, *arguments: object, **options: object) -> NoReturn:
    raise InputError(Text("SymPy cannot take {term} apart, as it keeps what was written", term=term), USE_SYMPY)


def _on_the_ordinary_expression(name: str) -> Callable[..., Any]:
    def method(term: "Expression", *arguments: Any, **options: Any) -> Any:
        ordinary = [each.to_sympy() if isinstance(each, Expression) else each for each in arguments]
        return getattr(term.to_sympy(), name)(*ordinary, **options)

    return method


class Unknown(sympy.Symbol):
    """The symbol for a probability in an ordinary expression. In `subs`, `solve` or a problem it is still that term."""

    term: "Expression"

    def __new__(cls, term: "Expression") -> Self:
        symbol = sympy.Symbol.__xnew__(cls, str(term))
        symbol.term = term
        return symbol

    def __getnewargs_ex__(self) -> tuple[Any, ...]:
        return (self.term,), {}

    def _hashable_content(self) -> tuple[Any, ...]:
        return self.name, self.term

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return new if old is self.term else None


class Expression(Term, Expr):
    """A term that SymPy takes for a number.

    SymPy knows none of these nodes, and would take each for a constant or an unknown function. So its algebra either
    works on the ordinary expression, or is refused at the methods through which it takes an expression apart.
    """

    _op_priority = 1000.0
    precedence = 40  # that of a sum, so that SymPy's printers put it in brackets wherever it might need them
    is_commutative = True
    is_number = False
    is_Function = True  # or `solve` would set it aside, and find no solution
    __hash__ = object.__hash__

    def to_sympy(self) -> Any:
        """An ordinary SymPy expression, in which each probability is a symbol."""
        return Unknown(self)

    def _eval_Integral(self, *limits: Any, **options: Any) -> Any:
        ordinary = sympy.Tuple(*limits).replace(lambda each: isinstance(each, Expression), lambda each: each.to_sympy())
        return sympy.Integral(self.to_sympy(), *ordinary, **options)

    def _pythoncode(self, printer: Any) -> str:
        return f"({printer._print(self.to_sympy())})"

    _numpycode = _mpmathcode = _lambdacode = _pythoncode
    _eval_derivative = _on_the_ordinary_expression("diff")
    _eval_simplify = _on_the_ordinary_expression("simplify")
    _eval_factor = _on_the_ordinary_expression("factor")
    series = _on_the_ordinary_expression("series")
    coeff = _on_the_ordinary_expression("coeff")
    evalf = n = _on_the_ordinary_expression("evalf")
    _eval_evalf = _on_the_ordinary_expression("_evalf")
    _diff_wrt = is_symbol = property(_refuse)
    as_independent = as_content_primitive = as_powers_dict = as_poly = _refuse
    doit = expand = rewrite = is_meromorphic = _eval_nseries = _refuse


class Symbolic(Expression):
    """A term that stands for a symbol. SymPy finds that symbol inside it, so that `has`, `subs` and the rest see it."""

    _args = property(lambda term: (term.to_sympy(),))

    @property
    def func(self) -> Callable[..., Any]:
        return Outside.as_quantity


def subterms(term: Term, stop: Any = ()) -> Iterator[Term]:
    """The term and all inside it, in reading order, without entering terms of the `stop` types."""
    stack = [term]
    while stack:
        current = stack.pop()
        yield current
        if current.parts and not isinstance(current, stop):
            stack.extend(reversed(current.parts))


def find(term: Term, kind: type[T], stop: Any = ()) -> list[T]:
    """The subterms of one kind, each once."""
    return list({part: None for part in subterms(term, stop) if isinstance(part, kind)})


def replace(term: T, changes: Mapping[Any, Any], stop: Any = ()) -> T:
    """The term with each key of `changes` replaced, outermost first."""
    if term in changes:
        return changes[term]
    if not term.parts or isinstance(term, stop):
        return term
    return term.with_parts(*[replace(part, changes, stop) for part in term.parts])
