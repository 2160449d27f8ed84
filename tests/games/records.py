"""The records of a table on the pure engine, as JSON would bring them."""

import msgspec

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.records import scorecards as records
from spoons_api.engine.records.standings import standings
from spoons_api.games import GAMES


def games_of(play):
    landmarks = records.landmarks_among(map(logged, play.log))
    return list(records.game_records(landmarks, records.score_of(play.table, GAMES), GAMES))


def scorecard_of(play):
    return msgspec.to_builtins(records.scorecard(games_of(play)[-1], play.table.game_number, sandbox=True))


def standings_of(play):
    return standings(games_of(play), find_end=None)
