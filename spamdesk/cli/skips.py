"""Reporting mail that could not be read."""

from collections.abc import Sequence

from spamdesk.cli.output import warn
from spamdesk.mail.found import Skipped

_MOST_NAMED = 20


def skip_record(skip: Skipped) -> dict[str, object]:
    return {"source": skip.source, "position": skip.position, "reason": skip.reason}


def exit_status(failures: Sequence[Skipped]) -> int:
    """Names the failures on standard error."""
    for skip in failures[:_MOST_NAMED]:
        warn(skip.describe())
    if len(failures) > _MOST_NAMED:
        warn(f"{len(failures) - _MOST_NAMED:,} more could not be read")
    return 1 if failures else 0
