"""The reasons of steps that share a line."""

from collections.abc import Iterable, Iterator

from ...language import Text

GIVEN = Text("given")
MOST_REASONS = 2

# What goes without saying beside a weightier reason, slightest first.
_SLIGHT = [
    reason.template
    for reason in (
        Text("from above"),
        GIVEN,
        Text("from {origins}", origins=""),
        Text("from the table"),
        Text("equally likely"),
        Text("the draws are alike"),
        Text("complement"),
        Text("counting"),
    )
]
_BOTH = Text("{first}; {second}", first="", second="").template


def together(reasons: Iterable[Text | None], main: Text | None = None) -> Text | None:
    """The weightiest reasons, each once, after the `main` one, which is kept whatever it is."""
    listed = {_key(part): part for reason in reasons for part in _parts(reason)}
    kept = {_key(part): part for part in _parts(main)}
    kept |= {key: reason for key, reason in listed.items() if reason.template not in _SLIGHT}
    if not kept:
        return max(listed.values(), key=lambda reason: _SLIGHT.index(reason.template), default=None)
    first, *others = list(kept.values())[:MOST_REASONS]
    return Text("{first}; {second}", first=first, second=others[0]) if others else first


def is_slight(reason: Text | None) -> bool:
    return all(part.template in _SLIGHT for part in _parts(reason))


def _key(reason: Text) -> tuple[object, ...]:
    return reason.template, *(_key(hole) if isinstance(hole, Text) else hole for hole in reason.holes.values())


def _parts(reason: Text | None) -> Iterator[Text]:
    if reason and reason.template == _BOTH:
        yield from reason.holes.values()
    elif reason:
        yield reason
