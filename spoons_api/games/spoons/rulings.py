"""Real spoons: the host sets someone's letters, or brings back someone who left (P6, P7)."""

from itertools import chain

from ...engine.declare.messages import Caller, Decision, Events, Grant
from ...engine.declare.refusals import invalid
from ...engine.game import Game
from ...engine.rules import seating
from ...engine.rules.guards import require_game_on, require_player
from ...engine.table.events import PlayerReturned
from ...engine.table.state import Player
from .events import LettersSet
from .guards import require_real_spoons
from .moves import ChangePlayer, ReturnPlayer
from .reckoning import Reckoning
from .state import SpoonsTable


def change_player(table: SpoonsTable, game: Game, caller: Caller, command: ChangePlayer) -> Decision:
    if command.letters is None:
        return seating.change(table, game, caller, command)
    require_real_spoons(table)
    ruling = _set_letters(table, require_player(table, command.player), command.letters)
    return Decision(chain(seating.change(table, game, caller, command).events, ruling))


def _set_letters(table: SpoonsTable, player: Player, count: int) -> Events:
    word, ledger = table.options.word, table.score.ledger
    if count > len(word):
        raise invalid("letters", f"Must be 0 to {len(word)}, the length of {word}.")
    if table.status == "lobby":
        require_game_on(table)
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
        word=word,
        back_in=now.back_in,
        reopens=now.reopens,
    )
    return now.after(ruling)


def return_player(table: SpoonsTable, game: Game, caller: Caller, command: ReturnPlayer) -> Decision:
    require_real_spoons(table)
    player = require_player(table, command.player)
    if not player.left:  # A repeat. A token would let the host read this seat's hand without anyone being told.
        return Decision((), Grant(player.id, None))
    if player.out:
        seating.require_room(table, game, seating.seats_taken(table) + 1)
    now = Reckoning(table, table.score.ledger.now(), returning=player.id)
    serial = seating.next_token_serial(caller, player.token_serial)
    returned = PlayerReturned(player.id, serial, back_in=now.back_in, reopens=now.reopens)
    return Decision(now.after(returned), Grant(player.id, serial if player.kind == "human" else None))


def host_can(table: SpoonsTable, game: Game) -> list[str]:
    if table.options.spoons != "table" or table.status == "lobby":
        return []
    has_seat = seating.seats_taken(table) < seating.capacity(table, game)
    allowed = {
        "report": table.round_in_play,
        "correct": bool(table.score.ledger.lines),
        "set_score": True,
        "return": any(player.left and (has_seat or not player.out) for player in table.players.values()),
    }
    return [command for command, is_allowed in allowed.items() if is_allowed]
