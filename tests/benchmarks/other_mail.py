"""Mail of other shapes than the everyday kind, and a mailbox far larger than the memory allowed for it."""

from pathlib import Path

from tests.benchmarks import rival
from tests.benchmarks.bench import Bench
from tests.benchmarks.made_up_mail import Writer, write_folder
from tests.benchmarks.table import MB

SHAPES = {
    "100 KB newsletters": (Writer.newsletter, 500),
    "2 MB attachments": (Writer.with_attachment, 100),
    "Chinese": (Writer.chinese, 5_000),
}
MESSAGES_IN_2_GB = 24_000


def run_shapes(bench: Bench) -> None:
    bench.table.heading("Other mail, with a model of 1,000 labels")
    desk = bench.desk("desk")
    bench.teach(desk, 1_000)
    desk.run("train")
    bogofilter = rival.Bogofilter(bench) if rival.IS_INSTALLED else None
    if bogofilter:
        bogofilter.teach(1_000)

    def classify_and_import(name: str, path: Path, messages: int) -> None:
        bench.table.row(f"classify {name}", messages, desk.classify(path, messages))
        if bogofilter:
            bench.table.row("  the same with bogofilter", messages, bogofilter.classify(path))
        bench.table.row(f"import {name}", messages, desk.add(path, messages))

    for name, (body, full) in SHAPES.items():
        messages = bench.scaled(full, least=10)
        classify_and_import(name, bench.mbox(body.__name__, messages, body), messages)
    files = bench.scaled(20_000)
    classify_and_import(
        "a folder of .eml files", write_folder(bench.folder / "files", bench.mail("files", files)), files
    )


def run_huge_mbox(bench: Bench) -> None:
    bench.table.heading("One huge mbox")
    messages = bench.scaled(MESSAGES_IN_2_GB)
    path = bench.mbox("huge", messages, Writer.mostly_everyday)
    work = f"import {path.stat().st_size / 1e9:.2f} GB"
    cost = bench.table.row(work, messages, bench.desk("desk").add(path, messages))
    bench.table.at_most(f"{work}, memory", cost.memory / MB, 500, "MB")
