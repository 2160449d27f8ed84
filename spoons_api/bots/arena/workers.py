"""Plays a tournament's batches of games in parallel processes."""

import multiprocessing
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from ..loading import LoadError
from ..program import describe_exit
from .tournament import GameFailed, Result, SetupError, Tournament

EXIT_SECONDS = 10


def results(tournament: Tournament, jobs: int) -> Generator[Result, None, None]:
    """Yields the games' results in order, using up to `jobs` processes. Raises the earliest failed game's error."""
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
                what = f"The process that played game {number} {describe_exit(process.exitcode or 0)}."
                raise GameFailed(f"{what}\n{tournament.how_to_repeat(number)}") from None
            if not isinstance(outcome, Result):
                raise outcome
            yield outcome
        for process, _ in workers:
            process.join()  # The worker may still be shutting down its strategies.


@contextmanager
def _worker(tournament: Tournament, share: int, shares: int) -> Iterator[tuple[BaseProcess, Connection]]:
    # A forked worker would inherit the other workers' pipes, and then not notice if the parent were killed.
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
            process.join(EXIT_SECONDS)
            process.kill()
            process.join()


def _work(tournament: Tournament, share: int, shares: int, pipe: Connection) -> None:
    sys.stdout = sys.stderr  # Keep a strategy's prints out of the results on standard output.
    signal.signal(signal.SIGINT, lambda *_: None)  # The parent handles Ctrl-C, and then stops its workers.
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
