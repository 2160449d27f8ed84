"""Shares a tournament's batches among processes, and gives the results in the order of one process."""

import multiprocessing
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from ..loading import LoadError
from ..program import ending
from .tournament import GameFailed, Result, SetupError, Tournament

ENDING_SECONDS = 10


def results(tournament: Tournament, jobs: int) -> Generator[Result, None, None]:
    """Raises the fault of the earliest game that has one."""
    jobs = min(jobs, tournament.batch_of(tournament.games[-1]) + 1)
    if jobs == 1:
        yield from tournament.play()
        return
    with ExitStack() as running:
        workers = [running.enter_context(_worker(tournament, share, jobs)) for share in range(jobs)]
        for number in tournament.games:
            process, pipe = workers[tournament.batch_of(number) % jobs]
            try:
                outcome: Result | Exception = pipe.recv()
            except EOFError:
                process.join()
                what = f"The process that played game {number} {ending(process.exitcode or 0)}."
                raise GameFailed(f"{what}\n{tournament.how_to_repeat(number)}") from None
            if not isinstance(outcome, Result):
                raise outcome
            yield outcome
        for process, _ in workers:
            process.join()  # Its last strategies may still be finishing.


@contextmanager
def _worker(tournament: Tournament, share: int, shares: int) -> Iterator[tuple[BaseProcess, Connection]]:
    # Not forked: a worker must hold no other worker's pipe, or it would outlive a parent that was killed.
    context = multiprocessing.get_context("spawn")
    receiving, sending = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(tournament, share, shares, sending))
    with sending:
        process.start()
    with receiving:
        try:
            yield process, receiving
        finally:
            process.terminate()
            process.join(ENDING_SECONDS)
            process.kill()
            process.join()


def _work(tournament: Tournament, share: int, shares: int, pipe: Connection) -> None:
    sys.stdout = sys.stderr  # What a strategy prints must not spoil the result.
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the parent, which then ends its workers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt, BrokenPipeError), closing(tournament.play(share, shares)) as played:
            try:
                for result in played:
                    pipe.send(result)
            except (SetupError, LoadError, GameFailed) as error:
                pipe.send(error)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
