"""A socket's compression knows a hidden card by its field's name, so every game must use those names."""

import msgspec
import pytest
from websockets.extensions.permessage_deflate import PerMessageDeflate

from spoons_api.engine.declare.fields import members
from spoons_api.engine.declare.logged import secrecy
from spoons_api.games import GAMES
from spoons_api.web.socket.compression import Deflater


def fields_with_hidden_cards():
    for game in GAMES.values():
        private = {game.types.you: [(member.name, member) for member in members(game.types.you)]}
        private |= {kind: [*secrecy(kind).for_one, *secrecy(kind).for_each] for kind in game.evolvers}
        for kind, fields in private.items():
            for name, member, *_ in fields:
                if "cards.Card" in str(member.annotation):
                    yield pytest.param(name, id=f"{game.name} {kind.__name__}.{name}")


FIELDS = list(fields_with_hidden_cards())


def test_the_hand_and_the_cards_of_spoons_are_found():
    assert {field.id for field in FIELDS} >= {"spoons SpoonsYou.hand", "spoons Dealt.hand", "spoons CardPassed.card"}


@pytest.mark.parametrize("name", FIELDS)
def test_a_hidden_card_is_in_a_field_that_compression_leaves_out(name):
    compressed = Deflater(PerMessageDeflate(True, False, 15, 15)).deflate(msgspec.json.encode({name: "9H"}))
    assert b'9H" ' in compressed, "Name the field `card` or `hand`, or add it to web/socket/compression.py."
