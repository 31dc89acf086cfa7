"""Bytes as text."""

import subprocess
import sys

import pytest

from bayes_sym import InputError
from bayes_sym.reading.decoding import decode

CHINESE = "P(下雨) = 1/5\nP(跑步 | 下雨) = ?\n"
WESTERN = "P(café) = 1/6 ÷ 1/3\n"


@pytest.mark.parametrize(
    ("text", "saved", "named"),
    [
        ("", "utf-8", "UTF-8"),
        ("P(A) = 1\x1a", "utf-8", "UTF-8"),
        (CHINESE, "utf-8", "UTF-8"),
        (CHINESE, "utf-8-sig", "UTF-8"),
        (CHINESE, "gbk", "GB18030"),
        (CHINESE, "utf-16", "UTF-16"),
        ("P(A) = 1/2\nP(not A) = ?\n", "utf-16-le", "UTF-16-LE"),
        (WESTERN, "cp1252", "WINDOWS-1252"),
        ("# " + "x" * 500_000 + "\n" + WESTERN, "cp1252", "WINDOWS-1252"),
    ],
    ids=lambda value: value[:12],
)
def test_text_comes_back_as_it_was_saved(text, saved, named):
    assert decode(text.encode(saved), "f") == (text, named)


def test_a_named_encoding():
    assert decode("天氣".encode("big5"), "f", "big5") == ("天氣", "BIG5")
    with pytest.raises(InputError, match="f:2:1: this file is not text in UTF-8"):
        decode(b"a\n\xe9", "f", "utf-8")
    for name in ("klingon", "zip", "a\0"):
        with pytest.raises(InputError, match="there is no encoding"):
            decode(b"a", "f", name)


def test_utf_8_needs_no_detector():
    code = "import sys, bayes_sym.reading.decoding as d; d.decode('雨'.encode(), 'f'); print('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
