"""How a round of Spit is printed."""

from spoons_api.games import GAMES
from tests.games.records import games_of
from tests.support.engine import Play


def test_a_printed_cell_has_the_players_own_cards_and_slap():
    table = Play(game="spit", bots=["expert", "expert"], options={"max_rounds": 1})
    table.wait(120_000)
    row = games_of(table)[0].rows[0]
    assert row.slaps
    for slap in row.slaps:
        cell = GAMES["spit"].records.printed_cell(row, slap.player, table.table.options)
        assert cell == [f"{row.cards[slap.player]} cards", f"{slap.ms} ms"]
