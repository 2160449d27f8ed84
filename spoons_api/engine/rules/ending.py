"""Ends a game of any kind: handles forfeits, and works out the winners and everyone's place (rules T8, T12)."""

from collections.abc import Mapping, Sequence

from ..declare.messages import Events
from ..declare.units import PlayerId
from ..game import Game
from ..table.events import GameOver, PlayerOut
from ..table.state import Player, PlayerResult, Table


def review(table: Table, game: Game) -> Events:
    """Eliminates the players who have forfeited, and ends the game if it is decided. Runs after each change in play."""
    contenders = [player.id for player in table.contenders()]
    leavers = [player for player in table.still_in() if player.forfeit]
    ends_round = len(contenders) <= 1 or game.scorekeeping(table.options)
    playing = game.cards(table).keys() if leavers and table.round_in_play else set[PlayerId]()
    going_out = [player for player in leavers if ends_round or player.id not in playing]
    for player in going_out:
        yield PlayerOut(player.id)
    if table.round_in_play and (len(contenders) <= 1 or any(player.id in playing for player in going_out)):
        yield from game.void(table)
    if table.round_in_play:
        return
    if winners := game.winners(table):
        yield game_over(table, game, [winner for winner in winners if winner in contenders])
    elif len(contenders) <= 1:
        is_hosts_doing = table.among_strangers and any(player.removed for player in going_out)
        yield game_over(table, game, [] if is_hosts_doing else contenders)


def game_over(table: Table, game: Game, winners: Sequence[PlayerId]) -> GameOver:
    return GameOver(winners[0] if len(winners) == 1 else None, results(table, game, winners))


def took_part(table: Table, merits: Mapping[PlayerId, int], winners: Sequence[PlayerId]) -> list[Player]:
    """Returns the players who belong on a game's scorecard.

    That leaves out whoever left before being dealt a round, and a guest who was added by mistake and then removed.
    """
    return [
        player
        for player in table.in_game()
        if not (player.forfeit or (player.left and player.out))
        or player.id in winners
        or (bool(merits.get(player.id)) if player.kind == "guest" else player.dealt_in)
    ]


def results(table: Table, game: Game, winners: Sequence[PlayerId]) -> list[PlayerResult]:
    """Returns each player's place, the best first. Those who did equally well share a place.

    A latecomer who was still waiting for a first deal when the game ended gets no place, unless they won.
    """
    merits = game.merits(table)

    def rank(player: Player) -> tuple[bool, bool, int]:
        return player.id in winners, not player.out, 0 if player.id in winners else merits.get(player.id, 0)

    placed = (one for one in took_part(table, merits, winners) if one.dealt_in or one.out or one.id in winners)
    best_first = sorted(placed, key=rank, reverse=True)
    ranks = [*map(rank, best_first)]
    return [
        PlayerResult(
            player=player.id,
            name=player.name,
            place=ranks.index(rank(player)) + 1,
            won=player.id in winners,
            forfeit=player.forfeit and player.id not in winners,
            rounds_away=player.rounds_away,
        )
        for player in best_first
    ]
