"""A load: one way in which an address can keep the server busy."""

from collections.abc import Callable
from dataclasses import dataclass

from ..caller import ACCEPTED, at


@dataclass(frozen=True)
class Load:
    covers: tuple[str, ...]
    what: str
    run: Callable
    """Takes the caller, and the table that `built` returned if there is one."""
    built: Callable | None = None
    expects: int = ACCEPTED
    """A load that is never answered so has missed its aim, and proves nothing."""
    seconds: float = 1
    may_be_refused: bool = True
    """If False, any 429, 503 or hang-up is a miss."""

    @property
    def title(self):
        return f"{', '.join(self.covers)}: {self.what}".removeprefix(": ")


class Loads(list):
    def add(self, *covers, what, **details):
        def register(run):
            self.append(Load(covers, what, run, **details))
            return run

        return register

    def before_a_crowd(self, *covers, what, table, lanes, **details):
        """Each lane is a caller and their commands, as (method, path, body)."""

        async def run(caller):
            crowded = await caller.crowd(await table(caller.client))
            await caller.requests(*([at(crowded, who, *command) for command in commands] for who, commands in lanes))

        self.add(*covers, what=f"{what}, before a crowd", **details)(run)
