"""The packages and fonts that a body of LaTeX needs."""

import re

# What pdfLaTeX's T1 fonts have.
_BEYOND_LATIN = re.compile(
    "[^\x00-\xff\u0100-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e–—‘’“”…‰€•]"
)
# With Chinese go ℃, Ⅳ, ①, ★ and their like, which its fonts have and Latin ones lack.
_CHINESE = re.compile("[℃№\u2160-\u217f\u2460-\u26ff\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_KOREAN = re.compile("[\uac00-\ud7af]")  # whose words have spaces between them
_PACKAGES = {"booktabs": r"\toprule", "graphicx": r"\resizebox", "tikz": r"\begin{tikzpicture}"}

_LATIN_FONTS = r"""\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage{fontspec}
\fi
"""
# ctex's own font lacks many traditional characters.
_CHINESE_FONTS = r"""\usepackage[scheme=plain]{ctex}
\xeCJKDeclareCharClass{CJK}{"2103, "2116, "2160 -> "217F, "2460 -> "26FF}
\IfFontExistsTF{Noto Serif CJK SC}{\setCJKmainfont{Noto Serif CJK SC}}{%
  \IfFontExistsTF{AR PL Mingti2L Big5}{%
    \xeCJKsetup{AutoFallBack}\setCJKfallbackfamilyfont{\CJKrmdefault}{AR PL Mingti2L Big5}}{}}
"""
_OTHER_FONTS = r"""\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Scale=0.86]}{%
  \IfFontExistsTF{Times New Roman}{\setmainfont{Times New Roman}}{}}
"""
_LAYOUT = r"""\tracinglostchars=3 % a missing character is an error, not a gap
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\AtBeginDocument{\setlength{\abovedisplayskip}{0.7em}\setlength{\belowdisplayskip}{0.4em}}
\setlength{\jot}{0.45em}
\allowdisplaybreaks[1]
\raggedright
"""
_SLIDES = r"""\tracinglostchars=3 % a missing character is an error, not a gap
\usefonttheme{serif}
\usefonttheme{professionalfonts}
\setbeamertemplate{navigation symbols}{}
\setlength{\parskip}{0.4em}
\setlength{\jot}{0.45em}
\AtBeginEnvironment{flalign*}{\setlength{\abovedisplayskip}{0.4em}\setlength{\belowdisplayskip}{0.5em}}
"""
_LOADS = {
    "beamer": "amsmath amssymb graphicx",
    "mathtools": "amsmath",
    "pgfplots": "tikz",
    "tikz": "graphicx",
    "CJK": "ctex",
}


def needs_xelatex(latex: str) -> bool:
    return bool(_BEYOND_LATIN.search(latex))


def _packages(body: str) -> str:
    return ",".join(["amsmath", "amssymb", *(name for name, command in _PACKAGES.items() if command in body)])


def _has_other_scripts(body: str) -> bool:
    return needs_xelatex(_CHINESE.sub("", body))


def preamble(body: str) -> str:
    start = "\\documentclass[11pt,a4paper]{article}\n\\usepackage[margin=2.5cm]{geometry}\n"
    return _with_fonts(start, body) + _LAYOUT


def slides_preamble(body: str) -> str:
    return _with_fonts("\\documentclass[11pt,aspectratio=169]{beamer}\n", body) + _SLIDES


def _with_fonts(start: str, body: str) -> str:
    lines = ["% !TeX program = xelatex\n" if needs_xelatex(body) else "", start, f"\\usepackage{{{_packages(body)}}}\n"]
    if _CHINESE.search(body):
        lines += [_CHINESE_FONTS, "\\xeCJKsetup{CJKspace}\n" if _KOREAN.search(body) else ""]
    else:
        lines.append("\\usepackage{fontspec}\n" if needs_xelatex(body) else _LATIN_FONTS)
    return "".join([*lines, _OTHER_FONTS if _has_other_scripts(body) else ""])


def lacking(document: str, body: str) -> str:
    """The packages that a body needs, and that a user's whole document does not seem to load."""
    own, is_whole, _ = re.sub(r"(?<!\\)%.*", "", document).partition(r"\begin{document}")
    for name, loaded in _LOADS.items():
        own += f" {loaded}" if name in own else ""
    needed = [*_packages(body).split(","), *(["ctex"] if _CHINESE.search(body) else [])]
    return ",".join(name for name in needed if name not in own) if is_whole and body else ""


def fragment_comment(body: str) -> str:
    fonts = ",ctex" if _CHINESE.search(body) else ",fontspec" if needs_xelatex(body) else ""
    return f"% Needs \\usepackage{{{_packages(body)}{fonts}}}{' and XeLaTeX' if fonts else ''}\n"
