"""Chinese, keyed by the English templates."""

CATALOGUE: dict[str, str] = {}
