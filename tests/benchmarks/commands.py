"""Every command, on a desk of 5,000 labelled messages and on one of 50,000, beside bogofilter and bare NumPy."""

import sys

from tests.benchmarks import rival
from tests.benchmarks.bench import Bench, Desk, Steps
from tests.benchmarks.measuring import measure, typical
from tests.benchmarks.table import MB

REPEATS = 7  # for what takes a fraction of a second
ONE, NUMPY = "classify one message", 'python -c "import numpy"'


def run(bench: Bench) -> None:
    few = bench.scaled(5_000)
    many = 10 * few
    small, large = (
        bench.tabulate("Commands", size, _learning, _one_message, _browsing, _keeping, _watching)
        for size in (few, many)
    )
    table = bench.table
    if rival.IS_INSTALLED:
        table.heading("bogofilter, on the same mail")
        bogofilter = rival.Bogofilter(bench)
        learn = table.row("learn", many, bogofilter.teach(many))
        classify = table.row("classify", many, bogofilter.classify(bench.mbox("unseen", many)))
        table.at_least("classify, speed against bogofilter", classify.wall / large["classify"].wall, 3)
        ours = large["import"] + large["train"]
        table.at_least("import and train, speed against bogofilter", learn.wall / ours.wall, 2)
    else:
        print("\nbogofilter is not installed, so there is no comparison with it.")
    table.at_most("classify one message, time against importing NumPy", large[ONE].wall / large[NUMPY].wall, 2)
    for work in ("import", "train", "evaluate", "export as mbox"):
        table.at_most(f"{work}, time for ten times the mail", large[work].wall / small[work].wall, 11)
    table.at_most(f"train on {many:,} labels, memory", large["train"].memory / MB, 1000, "MB")


def _learning(bench: Bench, desk: Desk, messages: int) -> Steps:
    yield "import", bench.teach(desk, messages)
    yield "train", desk.run("train")
    yield "classify", desk.classify(bench.mbox("unseen", messages), messages)
    yield "import the same again", desk.run("import", *bench.labelled_mboxes(messages).values())
    yield "evaluate", desk.run("evaluate")


def _one_message(bench: Bench, desk: Desk, _: int) -> Steps:
    path = bench.one_message()
    turns = [(desk.classify(path, 1), measure(sys.executable, "-c", "import numpy")[0]) for _ in range(REPEATS)]
    yield ONE, typical(ours for ours, _ in turns)
    yield NUMPY, typical(bare for _, bare in turns)
    yield "explain", desk.run("explain", path)
    yield "filter", desk.run("filter", stdin=path)


def _browsing(_: Bench, desk: Desk, __: int) -> Steps:
    cost, rows = desk.rows("list")
    yield "list everything", cost
    some = [str(row["id"]) for row in rows if row["label"] == "email"][:20]
    word = max(rows[0]["subject"].split(), key=len)
    yield "list 50 of a queue", desk.run("list", "--queue", "second-look", "--limit", "50")
    yield "list --search, the first time", desk.run("list", "--search", word, "--limit", "50")
    yield "list --search", desk.run("list", "--search", word, "--limit", "50")
    yield "show", desk.run("show", some[0])
    yield "explain --id", desk.run("explain", "--id", some[0])
    yield "label 20", desk.run("label", "spam", *some)
    yield "undo", desk.run("undo")
    yield "redo", desk.run("redo")
    yield "list Teach next", desk.run("list", "--queue", "teach")
    yield "status", desk.run("status")
    yield "sources", desk.run("sources")
    yield "rule", desk.run("rule", "email", rows[0]["sender"])


def _keeping(bench: Bench, desk: Desk, messages: int) -> Steps:
    for form in ("mbox", "eml", "csv"):
        yield f"export as {form}", desk.run("export", "--format", form, bench.folder / f"export-{messages}.{form}")
    backup = bench.folder / f"backup-{messages}"
    yield "backup", desk.run("backup", backup)
    yield "restore", desk.run("restore", backup)
    yield "remove one message, and retrain", desk.run("remove", "1")


def _watching(bench: Bench, desk: Desk, messages: int) -> Steps:
    mbox = bench.mbox("watched", messages // 10)
    yield "watch add, a tenth more", desk.run("watch", "add", mbox)
    yield "watch list", desk.run("watch", "list")
    yield "sync, with nothing new", desk.run("sync")
    yield "watch remove", desk.run("watch", "remove", mbox)
