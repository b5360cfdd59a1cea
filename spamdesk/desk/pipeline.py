"""The one way from raw mail to results: in batches, in order, and on every core when there is enough of it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import Generic, TypeVar

from spamdesk.mail.found import RawMessage, Skipped, UnreadableMail
from spamdesk.mail.parse import parse
from spamdesk.message import Message

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH_BYTES = 1 << 20
_PARSED_AT_ONCE = 64  # messages; so few are still in the processor's cache when they are worked on
_OVERHEAD_BYTES = 1000  # what an item weighs beyond its mail, so that tiny ones fill a batch too
_ROUND_BYTES = 6 << 20  # handed to the workers at a time; a single round is not worth starting them


def batched(items: Iterable[Item], weigh: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    batch: list[Item] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight >= limit:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def in_batches(items: Iterable[Item], mail_of: Callable[[Item], bytes | None]) -> Iterator[list[Item]]:
    return batched(items, lambda item: weight_of(mail_of(item)), _BATCH_BYTES)


def data_of(found: RawMessage | Skipped) -> bytes | None:
    return found.data if isinstance(found, RawMessage) else None


@dataclass(frozen=True)
class Refused:
    """Stands in for the result of a message that cannot be parsed."""

    reason: str

    def skipped(self, raw: RawMessage) -> Skipped:
        return Skipped(raw.source, raw.position, self.reason)


class _Batch(Generic[Item]):
    def __init__(self, pairs: list[tuple[Item, bytes | None]]) -> None:
        self.items = [item for item, _ in pairs]
        self.mail = [data for _, data in pairs]
        self.weight = sum(map(len, filter(None, self.mail))) + _OVERHEAD_BYTES * len(pairs)


class Pipeline(Generic[Item]):
    """`mail_of` gives an item's mail, or None if the item is only to keep its place in the order."""

    def __init__(self, items: Iterable[Item], mail_of: Callable[[Item], bytes | None]) -> None:
        batches = map(_Batch, in_batches(((item, mail_of(item)) for item in items), itemgetter(1)))
        rounds = batched(batches, attrgetter("weight"), _ROUND_BYTES)
        first = list(islice(rounds, 2))
        self.is_large = len(first) > 1
        self._rounds = chain(_drain(first), rounds)

    def run(
        self, work: Callable[[list[Message]], Sequence[Result]]
    ) -> Iterator[list[tuple[Item, Result | Refused | None]]]:
        """`work` gives one result a message. If the pipeline is large, it runs in other processes too."""
        waiting: deque[_Batch[Item]] = deque()

        def tasks(batches: list[_Batch[Item]]) -> list[list[bytes | None]]:
            waiting.extend(batches)
            # A huge message is mostly attachments, which cost far more to send to a worker than to pass over here.
            return [batch.mail if batch.weight < _ROUND_BYTES else [] for batch in batches]

        parse_and_work = partial(_parse_and_work, work)
        rounds = map(tasks, self._rounds)
        results: Iterator[list[Result | Refused | None]] = map(parse_and_work, chain.from_iterable(rounds))
        if self.is_large:
            from spamdesk.desk.parallel import in_rounds

            results = in_rounds(parse_and_work, rounds)
        for outcomes in results:
            batch = waiting.popleft()
            yield list(zip(batch.items, outcomes or parse_and_work(batch.mail), strict=True))


def _drain(items: list[Item]) -> Iterator[Item]:
    """Lets go of each item once it is handed out."""
    while items:
        yield items.pop(0)


def weight_of(data: bytes | None) -> int:
    return len(data or b"") + _OVERHEAD_BYTES


def _parse_and_work(
    work: Callable[[list[Message]], Sequence[Result]], task: list[bytes | None]
) -> list[Result | Refused | None]:
    def outcomes(first: int) -> list[Result | Refused | None]:
        parsed = [None if data is None else _parse(data) for data in task[first : first + _PARSED_AT_ONCE]]
        messages = [message for message in parsed if isinstance(message, Message)]
        results = iter(work(messages) if messages else ())
        return [next(results) if isinstance(message, Message) else message for message in parsed]

    return list(chain.from_iterable(map(outcomes, range(0, len(task), _PARSED_AT_ONCE))))


def _parse(data: bytes) -> Message | Refused:
    try:
        return parse(data)
    except UnreadableMail as error:
        return Refused(str(error))
