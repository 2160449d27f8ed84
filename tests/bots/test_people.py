"""Sitting out, hosts, coming back, users and pools, through `spoons_api.client`."""

import pytest

from spoons_api.client import Api, Client, Refused
from tests.bots.games import SHORT_GAME, spoons_strategy
from tests.bots.relay import Relay
from tests.support.clocked import Clock, clocked_server
from tests.support.keys import KEY

MANUAL = {"clock": "manual"}


def me(client):
    return next(player for player in client.view["players"] if player["id"] == client.player)


def test_a_player_who_is_a_host_needs_no_host_token_but_is_not_the_opener(server):
    with Client.open(server.url, sandbox=MANUAL) as opener, Client.join(server.url, opener.code, "Ash") as ash:
        opener.host_api.rename_player(opener.code, ash.player, host=True)
        ash.poll(0)
        assert ash.host_api.start_game(ash.code, fill_to=3)["table"]["status"] == "playing"
        with pytest.raises(Refused, match="opener_only"):
            ash.host_api.close_table(ash.code)


def test_someone_who_sits_out_watches_the_game_to_its_end_and_is_never_asked(relay):
    table = {"bots": ["expert"] * 3, "options": {"word": "S"}, "start": True}
    with Client.open(relay.url, **table) as host, Client.join(relay.url, host.code, "Ash", sitting_out=True) as ash:
        assert ash.play(pytest.fail)["status"] == "finished" and me(ash)["benched"]


@pytest.mark.parametrize("private", [False, True])
def test_leaving_and_coming_back_survive_lost_answers(relay, private):
    def lose_each_first_answer(request):
        reply, key = relay.forward(request), request.headers.get("Idempotency-Key")
        return reply if key is None or key in tried else tried.add(key)

    with Client.open(relay.url, name="Ash", room={"private": private}) as ash:
        tried, relay.answer = set(), lose_each_first_answer
        ash.leave()
        with Client.come_back(relay.url, ash.code, ash.token) as back:
            assert (back.player, me(back)["name"], len(tried)) == ("p1", "Ash", 2)
            assert back.token != ash.token and back.poll(0) == []


def test_a_blind_seat_is_not_asked_until_the_next_deal(tmp_path):
    table = {"bots": ["easy", "easy", "easy"], "options": {"word": "PI"}, "sandbox": {"deals": SHORT_GAME[:1]}}
    with clocked_server(tmp_path) as server, Relay(server.port) as relay, Client.open(relay.url, **table) as host:
        with Api(server.url) as anyone:
            seat = anyone.add_player(host.code, name="Ash")["player"]
        Clock(server).advance(11_000)  # Joining counts as being online for 10 s.
        host.host_api.start_game(host.code)
        transfer = host.host_api.offer_transfer(host.code, seat=seat)
        with Client.redeem(relay.url, host.code, transfer["code"]) as ash:
            assert ash.view["you"]["blind"] and ash.view["you"]["hand"] == []
            rounds = []
            ash.play(lambda view: rounds.append(view["round"]["number"]) or spoons_strategy(view))
    assert rounds[0] == 2


def test_the_key_seats_a_user_at_a_private_table_and_pools_keep_matches_apart(start_server):
    url = start_server(api_keys=KEY).url
    with Client.open(url, room={"private": True}) as host:
        for attempt in (lambda: Client(url, host.code), lambda: Client.join(url, host.code, "Ash")):
            with pytest.raises(Refused, match="no_such_table"):
                attempt()
        with (
            Client.join(url, host.code, "Ash", key=KEY, user="account-17") as first,
            Client.join(url, host.code, "Ash", key=KEY, user="account-17") as second,
        ):
            assert first.player == second.player == "p1"
            second.poll(0)
            with pytest.raises(Refused, match="no_such_table"):
                first.poll(0)
    with Api(url) as anyone:
        codes = [anyone.find_match(name="Bot", pool=pool)["table"]["id"] for pool in ("7a", "7b", "7a")]
    assert codes[0] == codes[2] != codes[1]
