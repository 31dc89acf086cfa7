"""`python -m tests.benchmarks [NAME...]` prints a Markdown table for each benchmark module."""

import compileall
import importlib
import pkgutil
import sys
from pathlib import Path

NAMES = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name not in ("measure", "__main__")]


def amount(value, unit):
    if value is None:
        return ""
    return f"{value * 1000:.3g} ms" if unit == "s" and value < 1 else f"{value:.3g} {unit}"


# Installing a package compiles it, as it did the peers. A checkout may not have been.
compileall.compile_dir(Path(__file__).parents[2] / "bayes_sym", quiet=1)
for name in sys.argv[1:] or NAMES:
    print(f"\n### {name}\n\n| Work | bayes_sym | Beside | Its figure | Ratio | Target |\n|---|---|---|---|---|---|")
    for work, ours, peer_name, peer, target, unit in importlib.import_module(f".{name}", __package__).run():
        ratio = f"{ours / peer:.2f}" if peer else ""
        verdict = "" if target is None else f"≤ {target:g}, {'met' if ours / peer <= target else 'missed'}"
        print(
            f"| {work} | {amount(ours, unit)} | {peer_name} | {amount(peer, unit)} | {ratio} | {verdict} |", flush=True
        )
