"""Lets the host of a game with real spoons set a player's letters, or bring back a player who left (rules P6, P7)."""

from itertools import chain

from ...engine.declare.messages import Caller, Connections, Decision, Events
from ...engine.declare.refusals import PlayerOut, invalid
from ...engine.declare.units import MAX_PLAYERS, MAX_PLAYERS_WITH_REAL_CARDS
from ...engine.game import Game
from ...engine.parts.scorekeeping import Scorekeeping
from ...engine.rules import players
from ...engine.rules.guards import require_game_on, require_player
from ...engine.table.events import PlayerReturned
from ...engine.table.state import Player
from .events import LettersSet
from .guards import require_real_spoons
from .moves import ChangePlayer
from .options import SpoonsOptions
from .reckoning import Reckoning
from .scoring import has_first_out
from .state import SpoonsRound, SpoonsScore, SpoonsTable


def change_player(
    table: SpoonsTable, game: Game, caller: Caller, connections: Connections, command: ChangePlayer
) -> Decision:
    if command.letters is None:
        return players.change(table, game, caller, connections, command)
    require_real_spoons(table)
    ruling = _set_letters(table, require_player(table, command.player), command.letters)
    return Decision(chain(players.change(table, game, caller, connections, command).events, ruling))


def _set_letters(table: SpoonsTable, player: Player, count: int) -> Events:
    word, ledger = table.options.word, table.score.ledger
    if count > len(word):
        raise invalid("letters", f"Must be 0 to {len(word)}, the length of {word}.")
    if table.status == "lobby":
        require_game_on(table)
    if player.benched:
        raise PlayerOut(f"{player.id} is no part of this game, and so has no letters.")
    counts = ledger.now()
    change = count - min(counts[player.id], len(word))
    if not change:
        return iter(())
    counts[player.id] = count
    now = Reckoning(table, counts)
    ruling = LettersSet(
        player=player.id,
        letters=word[:count],
        change=change,
        after_round=next(reversed(ledger.lines), None),
        offset=count - ledger.after()[player.id],
        back_in=now.back_in,
        reopens=now.reopens,
    )
    return now.after(ruling)


class RealSpoons(Scorekeeping[SpoonsOptions, SpoonsRound, SpoonsScore]):
    def readmit(self, table: SpoonsTable, returned: PlayerReturned) -> Events:
        if has_first_out(table):  # Keep the forfeit. Otherwise someone could leave with no letters, return and win.
            returned.forfeit = table.players[returned.player].forfeit
            return iter([returned])
        now = Reckoning(table, table.score.ledger.now(), returning=returned.player)
        returned.back_in, returned.reopens = now.back_in, now.reopens
        return now.after(returned)

    def host_can(self, table: SpoonsTable) -> list[str]:
        if table.status == "lobby":
            return []
        allowed = {"report": table.round_in_play, "correct": bool(table.score.ledger.lines), "set_score": True}
        return [command for command, is_allowed in allowed.items() if is_allowed]


_BY_CARDS = {
    "screen": RealSpoons(MAX_PLAYERS, takes_guests=False),
    "table": RealSpoons(MAX_PLAYERS_WITH_REAL_CARDS, takes_guests=True),
}


def scorekeeping(options: SpoonsOptions) -> RealSpoons | None:
    return _BY_CARDS[options.cards] if options.spoons == "table" else None
