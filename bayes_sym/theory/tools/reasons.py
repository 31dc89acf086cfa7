"""The reasons of steps that share a line."""

from collections.abc import Iterable, Iterator

from ...language import Text

GIVEN = Text("given")

# What goes without saying beside a weightier reason, slightest first.
_SLIGHT = [
    reason.template
    for reason in (
        Text("from above"),
        GIVEN,
        Text("from {origins}", origins=""),
        Text("from the table"),
        Text("the event is impossible"),
        Text("the condition rules the event out"),
        Text("the condition implies the event"),
        Text("equally likely"),
        Text("the draws are alike"),
        Text("complement"),
        Text("counting"),
    )
]
# What goes without saying beside the reason that it is a case of.
_CASE_OF = {
    case.template: whole.template
    for case, whole in (
        (Text("independent trials"), Text("binomial formula")),
        (Text("conditional independence"), Text("binomial formula")),
        (Text("product rule"), Text("chain rule")),
        (Text("counting"), Text("counting selections")),
    )
}
_QUOTING = Text("from {source}", source="").template, Text("from earlier tasks").template
_BOTH = Text("{first}; {second}", first="", second="").template


def together(reasons: Iterable[Text | None], main: Text | None = None) -> Text | None:
    """The two weightiest reasons, after the `main` one, which is kept whatever it is."""
    listed = {_key(part): part for reason in reasons for part in _parts(reason)}
    kept = {_key(part): part for part in _parts(main)}
    kept |= {key: reason for key, reason in listed.items() if reason.template not in _SLIGHT}
    if not kept:
        return max(listed.values(), key=lambda reason: _SLIGHT.index(reason.template), default=None)
    templates = {reason.template for reason in kept.values()}
    first, *others = [reason for reason in kept.values() if _CASE_OF.get(reason.template) not in templates]
    # A quoted value always says where it is from.
    for other in (*others[:1], *(reason for reason in others[1:] if reason.template in _QUOTING)):
        first = Text("{first}; {second}", first=first, second=other)
    return first


def is_slight(reason: Text | None) -> bool:
    return all(part.template in _SLIGHT for part in _parts(reason))


def foremost(reason: Text | None) -> Text | None:
    return next(_parts(reason), None)


def _key(reason: Text) -> tuple[object, ...]:
    return reason.template, *(_key(hole) if isinstance(hole, Text) else hole for hole in reason.holes.values())


def _parts(reason: Text | None) -> Iterator[Text]:
    if reason and reason.template == _BOTH:
        yield from (part for hole in reason.holes.values() for part in _parts(hole))
    elif reason:
        yield reason
