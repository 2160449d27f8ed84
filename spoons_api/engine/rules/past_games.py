"""Lets the host correct the winner of a game from before a rematch (rule P8)."""

from msgspec.structs import replace

from ..declare.messages import Decision
from ..declare.refusals import NoSuchPlayer, NotAllowed, NotFound, PlayerOut
from ..declare.units import PlayerId
from ..table.commands import SetWinner
from ..table.events import WinnerChanged
from ..table.state import GameSummary, PlayerResult, Table


def set_winner(table: Table, command: SetWinner, recorded: GameSummary | None) -> Decision:
    """Changes the winner of a past game.

    `recorded` is the game's stored summary, used if `table.past_games` lacks it.
    """
    number, winner = command.game_number, command.player
    if not 1 <= number <= table.game_number:
        raise NotFound(f"There is no such game. This table is on game {table.game_number}.")
    if number == table.game_number:
        raise NotAllowed(
            f"Game {number} is the current game, whose winner follows from its rounds. "
            "With real spoons, correct those. On screen, the service decides who wins."
        )
    summary = table.past_games.get(number, recorded)
    assert summary is not None
    if not summary.host_scored:
        raise NotAllowed(f"Game {number} was played on screen, so the service decided who won.")
    if summary.ended_at is None:
        raise NotAllowed(f"A rematch cut game {number} short, so it has no places to change.")
    if winner:
        _require_took_part(table, summary, winner)
    if _winners(summary.results) == ([winner] if winner else []):
        return Decision()
    results = _with_winner(summary, winner)
    as_played = _winners(summary.results) if summary.winner_was is None else summary.winner_was
    winner_was = None if _winners(results) == as_played else as_played
    changed = replace(summary, winner=winner, results=results, winner_was=winner_was)
    return Decision([WinnerChanged(number, winner, results, changed)])


def _winners(results: list[PlayerResult]) -> list[PlayerId]:
    return [result.player for result in results if result.won]


def _require_took_part(table: Table, summary: GameSummary, player: PlayerId) -> None:
    players = [result.player for result in summary.results]
    if player not in players:
        refusal = PlayerOut if table.person(player) else NoSuchPlayer
        raise refusal(f"{player} did not play game {summary.number}. Name one of {', '.join(players)}.")


def _with_winner(summary: GameSummary, winner: PlayerId | None) -> list[PlayerResult]:
    """Returns the results with `winner` in first place, and the previous winners in the place that `winner` had.

    If `winner` is None, nobody has won, and the places do not change.
    """
    places = {result.player: result.place for result in summary.results}
    if winner:
        places |= {player: places[winner] for player, place in places.items() if place == 1} | {winner: 0}
    forfeited = {view["id"] for view in summary.players if view["forfeit"]}
    results = [
        replace(
            result,
            place=1 + sum(place < places[result.player] for place in places.values()),
            won=result.player == winner,
            forfeit=result.player in forfeited and result.player != winner,
        )
        for result in summary.results
    ]
    return sorted(results, key=lambda result: result.place)
