"""Polars groups the rows of a long file. Whatever they hold, the outcome is that of reading them one by one."""

import random
import re

import pytest

from bayes_sym import InputError
from bayes_sym.reading.tables.grids import delimited, grouping

ODD = [
    *('a,"u"', '"b\nc",u', "a", " a , u ", "", ",", '"a ""x""",v', '"a,b",u', "a,　", ",u", "# a long note"),
    *('a, "u"', 'a,5"', '"a"b,u', "a,u,", "a,u,,,", "a,u,w", "A,B", 'a,"u', "a\0,u", "雨,u", "Total,", "made by us"),
]


def outcome(desk, monkeypatch, few):
    monkeypatch.setattr(delimited, "FEW_CHARACTERS", few)
    try:
        results = desk.run("records: t.csv", "P(A | B = u) = ?", "P(B = v) = ?")
    except InputError as error:
        return str(error)
    return [(result.value, result.values, re.findall(r"\d+ records|Records: \d+", str(result))) for result in results]


@pytest.mark.parametrize("seed", range(60))
def test_the_groups_are_those_of_the_rows(desk, monkeypatch, seed):
    chance, added, add = random.Random(seed), [], grouping.Grouping._grouped
    monkeypatch.setattr(grouping.Grouping, "_grouped", lambda *given: added.append(add(*given)) or added[-1])
    monkeypatch.setattr(grouping, "MOST_GROUPS", chance.choice([2, 100]))
    monkeypatch.setattr(grouping, "PIECE", 700)
    monkeypatch.setattr(grouping, "TAIL", 100)
    rows = chance.choices(["a,u", "a,v", "b,u", "b,v", "c,u"], k=700)
    for odd in chance.sample(ODD, 2):
        for _ in range(chance.choice([1, 2, 9])):
            rows.insert(chance.randint(250, len(rows)), odd)
    text = chance.choice(["\n", "\r\n"]).join(["A,B", *rows, ""])
    desk.write(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
    one_by_one = outcome(desk, monkeypatch, 10**6)
    assert not added
    assert outcome(desk, monkeypatch, 300) == one_by_one
    assert any(groups is not None for groups in added) or isinstance(one_by_one, str)


def test_a_long_file_with_an_id_a_note_and_a_total(desk):
    rows = "".join(f"{at},{'ab'[at % 3 > 0]},{at % 7}\n" for at in range(120_000))
    desk.write(f"A survey\n\nId,A,Km\n{rows}\nSource: us\n")
    assert desk.answers("records: t.csv", "P(a) = ?") == ["1/3"]
    assert "Total could be a total" in desk.write(f"Id,A,Km\n{rows}Total,,9\n").error("records: t.csv", "P(a) = ?")
