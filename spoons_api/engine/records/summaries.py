"""Makes a game's summary. One is stored at each rematch, so that standings never have to read a game's rounds."""

from msgspec.structs import asdict

from ..game import Game
from ..rules.ending import results, took_part
from ..table.state import GameSummary, Table
from ..views import player_view


def summarise(table: Table, game: Game) -> GameSummary:
    """Summarises the table's current game, as it stands."""
    players = took_part(table, game.merits(table), table.winners)
    return GameSummary(
        number=table.game_number,
        game=table.game,
        options=asdict(table.options),
        players=[
            dict(player_view(table, game, one)) for one in players if table.status != "lobby" or not one.sitting_out
        ],
        winner=table.winner,
        results=[] if table.ended_at is None else results(table, game, table.winners),
        started_at=table.started_at,
        ended_at=table.ended_at,
        last_round=table.rounds_dealt,
        last_seq=table.public_seq,
        host_scored=game.scorekeeping(table.options) is not None,
    )
