"""bogofilter, the fastest of the classic filters."""

import shutil
from pathlib import Path

from tests.benchmarks.bench import Bench
from tests.benchmarks.measuring import Cost, measure

IS_INSTALLED = bool(shutil.which("bogofilter"))


class Bogofilter:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        folder = bench.folder / "bogofilter"
        folder.mkdir()
        self._command = ("bogofilter", "-C", "-d", folder)

    def teach(self, messages: int) -> Cost:
        """With the mail that `Bench.teach` imports."""
        mail = self._bench.labelled_mboxes(messages)
        return self._run(mail["email"], "-n") + self._run(mail["spam"], "-s")

    def classify(self, path: Path) -> Cost:
        return self._run(path, "-TT")

    def _run(self, path: Path, mode: str) -> Cost:
        source = ("-B", path) if path.is_dir() else ("-M", "-I", path)
        return measure(*self._command, mode, *source, ok=(0, 1, 2))[0]  # the status is a verdict
