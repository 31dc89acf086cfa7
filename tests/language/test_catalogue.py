"""The Chinese catalogue has every sentence of the source, and no other."""

import ast
import json
from functools import cache
from pathlib import Path
from string import Formatter

import bayes_sym
from bayes_sym.language.text import catalogue

CATALOGUE = catalogue("zh")


@cache
def text_calls():
    return [
        (path, node)
        for path in sorted(Path(bayes_sym.__file__).parent.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Text"
    ]


def holes(template):
    return {hole for _, hole, _, _ in Formatter().parse(template) if hole is not None}


def test_every_template_is_a_literal_whose_holes_are_filled():
    for path, call in text_calls():
        assert isinstance(call.args[0], ast.Constant), f"{path.name}:{call.lineno}"
        filled = {keyword.arg for keyword in call.keywords}
        assert None in filled or holes(call.args[0].value) <= filled, f"{path.name}:{call.lineno}"


def test_the_catalogue_has_just_the_templates_of_the_source():
    templates = dict.fromkeys(call.args[0].value for _, call in text_calls() if isinstance(call.args[0], ast.Constant))
    changes = [
        f'add     {json.dumps(template, ensure_ascii=False)} = ""'
        for template in templates
        if template not in CATALOGUE
    ]
    changes += [f"remove  {template!r}" for template in CATALOGUE if template not in templates]
    print("\n".join(changes))
    assert not changes, "language/zh/ needs the changes that are printed below"


def test_a_translation_has_the_holes_of_its_template():
    assert [template for template, chinese in CATALOGUE.items() if holes(template) != holes(chinese)] == []
