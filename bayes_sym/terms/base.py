"""The base of all terms: inert SymPy objects, so that what is written is what is stored, checked and printed."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar, Self, TypeVar
from weakref import ref

import sympy

# A WeakValueDictionary would do, but its methods are a third of the cost of making a term.
_interned: dict[tuple[Any, ...], Any] = {}
T = TypeVar("T", bound="Term")


class _Reference(ref):
    __slots__ = ("key",)
    key: tuple[Any, ...]


def _forget(reference: _Reference, interned: dict[tuple[Any, ...], Any] = _interned) -> None:
    if interned.get(reference.key) is reference:
        del interned[reference.key]


class Term(sympy.Basic):
    """A term is made from its fields: `_plain` pieces of plain data, then its subterms.

    Equal terms are one object, so comparing and hashing cost nothing and derived forms can be kept on the term.
    """

    __match_args__: ClassVar[tuple[str, ...]] = ()
    _plain: ClassVar[int] = 0
    fields: tuple[Any, ...]

    def __new__(cls, *fields: Any) -> Self:
        key = (cls, fields)
        reference = _interned.get(key)
        if reference is None or (term := reference()) is None:
            term = object.__new__(cls)
            term.__dict__.update(zip(cls.__match_args__, fields), fields=fields)  # noqa: B905
            term._args = fields[cls._plain :]
            term._assumptions = cls.default_assumptions
            term._mhash = None
            _interned[key] = reference = _Reference(term, _forget)
            reference.key = key
        return term

    @classmethod
    def existing(cls, *fields: Any) -> Self | None:
        """The term with these fields, if anything holds one. This makes none."""
        reference = _interned.get((cls, fields))
        return reference and reference()

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return Term.__new__, (type(self), *self.fields)

    def _hashable_content(self) -> tuple[Any, ...]:
        return (repr(self.fields[: self._plain]), *self._args)

    def with_args(self, *args: "Term") -> Self:
        return Term.__new__(type(self), *self.fields[: self._plain], *args)

    @property
    def func(self) -> Callable[..., Self]:
        """How SymPy rebuilds a term, as in `subs`. What it puts in becomes a term too."""
        from .conversion import as_term

        return lambda *args: self.with_args(*map(as_term, args))

    @property
    def free_symbols(self) -> set[sympy.Basic]:
        return set().union(*(arg.free_symbols for arg in self._args))

    def _sympystr(self, printer: object = None) -> str:
        from .notation import Notation

        return Notation().show(self)

    def _latex(self, printer: object = None) -> str:
        from .latex import Latex

        return Latex().show(self)

    def _pretty(self, printer: Any) -> Any:
        return printer._print(str(self))

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex()}$"

    def __str__(self) -> str:
        return self._sympystr()

    __repr__ = __str__


def subterms(term: Term, stop: type | tuple[type, ...] = ()) -> Iterator[Any]:
    """The term and all inside it, in reading order, without entering terms of the `stop` types."""
    stack = [term]
    while stack:
        current = stack.pop()
        yield current
        if current._args and not isinstance(current, stop):
            stack.extend(reversed(current._args))


def replace(term: T, changes: Mapping[Any, Any], stop: type | tuple[type, ...] = ()) -> T:
    """The term with each key of `changes` replaced, outermost first."""
    if term in changes:
        return changes[term]
    if not term._args or isinstance(term, stop):
        return term
    return term.with_args(*[replace(arg, changes, stop) for arg in term._args])
