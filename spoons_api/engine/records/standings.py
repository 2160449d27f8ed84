"""Who came where in each of the night's finished games, and who has won the most."""

from collections.abc import Callable, Iterable

from ..declare.units import Moment, PlayerId
from ..table.events import GameOver, RoundDealt
from ..table.shapes import FinishedGame, PlayerStanding, PlayerView, Standings
from .scorecards import GameRecord

FindEnd = Callable[[int], Moment]
"""When the first `game_over` after this position of the log was. The first release did not mark them all."""


def participants(record: GameRecord) -> list[PlayerView]:
    """Everyone but those who left without being dealt a round, such as a guest who was seated by mistake."""
    return [
        player
        for player in record.paced(record.score["players"])
        if not player["left"]
        or player["id"] == record.score["winner"]
        or any(record.rules.played(row, player["id"]) for row in record.rows)
    ]


def _places(record: GameRecord, players: list[PlayerView]) -> dict[PlayerId, int]:
    """Those who did equally well share a place."""
    merit = {
        player["id"]: (player["id"] == record.score["winner"], record.rules.lasted(record.rows, player))
        for player in record.paced(players)
    }
    best_first = sorted(merit.values(), reverse=True)
    return {player: best_first.index(own) + 1 for player, own in merit.items()}


def _ended_at(record: GameRecord, find_end: FindEnd) -> Moment | None:
    ended_at, since = None, 0
    for position, _, event in record.paced(record.landmarks):
        if event.type == GameOver.type:
            ended_at = event.at
        elif (event.hidden or {}).get("reopens"):
            ended_at, since = None, position
        elif event.type == RoundDealt.type:
            since = position
    return find_end(since) if ended_at is None and record.score["winner"] else ended_at


def standings(records: Iterable[GameRecord], find_end: FindEnd) -> Standings:
    """`records` are all of a table's games, in order."""
    games: list[FinishedGame] = []
    players: dict[PlayerId, PlayerStanding] = {}
    for number, record in enumerate(records, 1):
        score = record.score
        if (ended_at := _ended_at(record, find_end)) is not None:
            took_part = participants(record)
            games.append(
                {
                    "number": number,
                    "game": score["game"],
                    "winner": score["winner"],
                    "started_at": record.landmarks[0].event.at,
                    "ended_at": ended_at,
                    "places": _places(record, took_part),
                }
            )
            for id_ in (player["id"] for player in took_part):
                own = players.setdefault(id_, {"id": id_, "name": "", "games": 0, "wins": 0})
                own["games"] += 1
                own["wins"] += id_ == score["winner"]
        for player in score["players"]:
            if player["id"] in players:
                players[player["id"]]["name"] = player["name"]
    return {"games": games, "players": sorted(players.values(), key=lambda player: -player["wins"])}
