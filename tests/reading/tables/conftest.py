import pytest

from bayes_sym import Problem
from bayes_sym.language import InputError


class Desk:
    """A folder with data files in it, and problems that read them."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, content, name="t.csv"):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def run(self, *lines):
        return Problem.parse("\n".join(lines), "p.bayes", self.folder).run()

    def answers(self, *lines):
        """Each task's value, or else its status."""
        return [str(result.value) if result.status == "solved" else result.status for result in self.run(*lines)]

    def text(self, *lines):
        return " ".join(self.run(*lines).to_text().split())

    def error(self, *lines):
        with pytest.raises(InputError) as caught:
            self.run(*lines)
        return str(caught.value).replace(f"{self.folder}/", "")

    def offers(self, *lines):
        """The lines that the refusal's hint shows."""
        return [line.strip() for line in self.error(*lines).splitlines() if line.startswith("    ")]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
