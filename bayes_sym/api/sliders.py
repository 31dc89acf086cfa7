"""A problem in Jupyter that is worked again whenever a slider moves."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ipywidgets import Output, SelectionSlider, VBox

from ..language import InputError, Place, Text
from ..printing.formulas.notation import Notation
from ..printing.pages.model import PLAIN
from ..printing.pages.options import Options
from ..printing.writers.jupyter import outputs
from ..problem.sheet import Sheet
from .result import Report


class Sliders(VBox):
    """`sliders` has one for each `vary:` line, and `report` is what they show, or None where that is an error."""

    def __init__(self, sheet: Sheet, run: Callable[[int], Report], options: Mapping[str, Any]) -> None:
        self._variants, self._run, self._options = sheet.template.variants, run, Options(**options)
        choices = self._variants.choices(sheet.variant or 1)
        if not choices:
            hint = Text("add one, as {example}", example="vary: p in {1%, 2%, 5%}")
            raise InputError(Text("this problem has no vary: line"), hint, Place(sheet.file))
        # Each move is worked out in full, so only the place where a slider is let go counts.
        self.sliders = [SelectionSlider(options=[""], continuous_update=False) for _ in choices]
        self._page, self._is_setting = Output(), False
        super().__init__([*self.sliders, self._page])
        self._show(choices)
        for slider in self.sliders:
            slider.observe(self._moved, "index")

    def _moved(self, change: Any) -> None:
        if not self._is_setting:
            self._show([slider.index for slider in self.sliders])

    def _show(self, wanted: Sequence[int]) -> None:
        number, lines = self._variants.nearest(wanted)
        # The values of one line may depend on another's.
        self._is_setting, notation = True, Notation(PLAIN)
        for slider, line, at in zip(self.sliders, lines, self._variants.choices(number), strict=True):
            if slider.options != (labels := tuple(map(notation.show, line.values))):
                slider.options = labels
            slider.description, slider.index = line.name, at
        self._is_setting = False
        self.report: Report | None = None
        try:
            self.report = self._run(number)
            bundles = list(outputs(self.report.document(self._options)))
        except InputError as error:
            bundles = [{"text/plain": error.message(self._options.lang)}]
        self._page.outputs = tuple({"output_type": "display_data", "data": each, "metadata": {}} for each in bundles)
