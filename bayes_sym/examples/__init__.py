"""The built-in problems."""

from pathlib import Path

FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.bayes"))


def source(name: str) -> str:
    return (FOLDER / f"{name}.bayes").read_text(encoding="utf-8")
