"""The records of a table on the pure engine, as JSON would bring them."""

import msgspec

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.records.scorecards import GameRecord, indexed_among, scorecard
from spoons_api.engine.records.standings import standings
from spoons_api.engine.records.summaries import summarise
from spoons_api.games import GAMES

HEADING = {"sandbox": True, "kept_until": 0}


def summaries_of(play):
    return [*play.table.past_games.values(), summarise(play.table, GAMES[play.table.game])]


def games_of(play):
    indexed, records, after = list(indexed_among(map(logged, play.log))), [], 0
    for summary in summaries_of(play):
        own = [one for one in indexed if after < one.seq <= summary.last_seq]
        records.append(GameRecord(GAMES[summary.game], summary, own))
        after = summary.last_seq
    return records


def scorecard_of(play):
    return msgspec.to_builtins(scorecard(games_of(play)[-1], HEADING))


def standings_of(play):
    names = {person.id: person.name for person in play.table.people()}
    return msgspec.to_builtins(standings(summaries_of(play), names, HEADING))
