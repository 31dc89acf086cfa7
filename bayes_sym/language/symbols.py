"""The symbols that a formula may use, by their LaTeX commands. LaTeX with amssymb, KaTeX and MathJax all have them."""


def _table(entries: str) -> dict[str, str]:
    return {entry[1:]: entry[0] for entry in entries.split()}


GREEK = _table(
    "αalpha βbeta γgamma δdelta εepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau "
    "υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega"
)
LETTERS = _table("εvarepsilon φvarphi ϑvartheta ℓell") | GREEK
RELATIONS = _table(
    "≠ne ≠neq ≤le ≤leq ≥ge ≥geq ⩽leqslant ⩾geqslant <lt >gt ≪ll ≫gg ≈approx ≡equiv ∼sim ≃simeq ∝propto ∈in ∉notin "
    "∋ni ⊂subset ⊆subseteq ⊃supset ⊇supseteq ∣mid ⊥perp ∥parallel →to →rightarrow ←leftarrow ↔leftrightarrow "
    "⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ⟹implies ⟺iff ↦mapsto"
)
OPERATIONS = _table("×times ·cdot ÷div ±pm ∓mp ∗ast ∘circ ∩cap ∪cup ∖setminus ∧wedge ∧land ∨vee ∨lor ⊕oplus △triangle")
LARGE = _table("∑sum ∏prod ⋃bigcup ⋂bigcap ∫int")
FENCES = _table(
    "{lbrace }rbrace [lbrack ]rbrack |vert |lvert |rvert ‖Vert ⟨langle ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil"
)
OTHERS = _table(
    "¬neg ¬lnot ∀forall ∃exists ∅varnothing ∅emptyset ∞infty ∂partial ∁complement …dots …ldots ⋯cdots ′prime "
    "\\backslash ✓checkmark ∴therefore ∵because"
)
SYMBOLS = LETTERS | RELATIONS | OPERATIONS | LARGE | FENCES | OTHERS
SIGNS = frozenset([*RELATIONS.values(), *OPERATIONS.values(), *"=:+-−*"])  # they have space on both sides

# Each character as a formula spells it. The first command for a character wins.
COMMANDS = {character: "\\" + name for name, character in reversed(SYMBOLS.items())} | {"<": "<", ">": ">", "−": "-"}
COMMANDS |= {character: "\\" + name for name, character in GREEK.items()} | {"~": r"\sim"}

FUNCTIONS = ("Pr", "log", "ln", "exp", "min", "max", "inf", "sup", "lim", "arg", "sin", "cos", "tan")
FRACTIONS = ("frac", "dfrac", "tfrac", "binom")
ACCENTS = {"overline": "‾", "bar": "‾", "hat": "^", "tilde": "~"}
FONTS = ("mathrm", "mathit", "mathbf", "mathbb", "mathcal", "operatorname")
TEXTS = ("text", "textrm", "mbox")
SPACES = {",": 0.17, ":": 0.22, ";": 0.28, "!": 0.0, " ": 0.33, "quad": 1.0, "qquad": 2.0}  # in ems
SIZES = tuple(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r"))
TYPESET = {"-": "−", "'": "′", "*": "∗"}  # for the formats that print each character as it stands
DOUBLE_STRUCK = dict(zip("CENPQRZ", "ℂ𝔼ℕℙℚℝℤ", strict=True))
