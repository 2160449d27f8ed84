"""Rule T11: nothing that a player can send holds up a game."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spoons_api.engine.declare.messages import Access
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.rules.hosting import transfer_code
from spoons_api.engine.table.cards import DECK
from tests.support.engine import COMMANDS, NINES, Play, nobody_close, p1_has_nines, spit, spit_deal, spoons_deal

IDLE_MS = 1000


def keep_sending(table, send, ms):
    for _ in range(ms // 500):
        with suppress(Refusal):
            send()
        table.wait(500)


def latest_of(table, player):
    return [event["type"] for event in table.events() if (event["at"], event.get("player")) == (table.now, player)]


@pytest.mark.parametrize(
    ("options", "moves"),
    [({}, ["back"]), ({"false_grab": "fumble"}, ["grab"]), ({"peek": True}, ["back", "peek"])],
    ids=str,
)
def test_t11_after_twice_idle_ms_the_computer_passes_the_card_whatever_was_sent(options, moves):
    table = nobody_close(idle_ms=2000, pickup="manual", **options)
    table.do("p1", "draw")

    def send():
        table.do("p2", "back")
        for move in moves:
            table.do("p1", move, round=1)

    keep_sending(table, send, 3500)
    table.wait(499)
    assert table.events(None, "card_passed") == []
    table.wait(1)
    assert latest_of(table, "p1") == ["player_away", "card_passed"]


def test_t11_a_slide_that_uncovers_nothing_does_not_count():
    table = spit("4S KH 9D 3S", "10S QS 10H QH QD 10D QC JH JD 10C JC 9S 9H JS KS 6H", idle_ms=1000)
    for source, to in ((1, 3), (3, 1), (1, 3), (3, 1)):
        table.do("p1", "slide", **{"from": source, "to": to})
        table.wait(500)
    assert latest_of(table, "p1") == ["player_away", "card_played"]


def test_t11_a_race_is_not_held_up_either():
    table = p1_has_nines(idle_ms=1000, passing_stops=True)
    table.grab("p1")
    keep_sending(table, lambda: [table.do(player, "back") for player in ("p2", "p3")], 2500)
    assert table.result["reason"] == "no_spoon"


def test_t11_someone_who_is_slow_but_plays_is_left_alone():
    table = nobody_close(idle_ms=1000)
    for _ in range(5):
        table.wait(999)
        table.do("p1", "draw")
        table.wait(999)
        table.lap()
    assert table.events(None, "player_away") == []


def stalling_commands(table, player, salt):
    """For each command that a player's token opens, a way of sending it that moves no card on."""
    you, number = table.you(player), table.table.rounds_dealt
    missing = next(card for card in DECK[salt % 40 :] if card not in you.get("hand", ()))
    slots = table.round["seats"].get(player, {}).get("slots")
    idle_slides = [slide for slide in you.get("slides", ()) if slots[slide["from"] - 1]["count"] == 1]
    transfers = table.table.transfers
    return {
        **{move: {} for move in ("back", "peek", "unpeek", "claim_host")},
        **{press: {"round": number - salt % 2, "reaction_ms": salt} for press in ("grab", "slap")},
        "draw": {"round": number + 1},
        "pass": {"card": missing},
        "play": {"slot": 1, "centre": player, "round": number + 1},
        "slide": idle_slides[salt % len(idle_slides)] if idle_slides else {"from": 1, "to": 1},
        "say": {"text": "Wait"},
        "rename": {"player": player, "name": f"{player} {salt}", "ready": salt % 2 == 0, "data": {"salt": salt}},
        "join": {"name": f"Late {salt % 2}"},
        "leave": {"player": player if salt == 0 else "p99"},
        "transfer": {"seat": player},
        "redeem": {"code": transfer_code(table.table, transfers[0]) if transfers else ""},
    }


OPEN_TO_PLAYERS = sorted(
    {one.route.name for one in COMMANDS.all if one.route.access not in (Access.HOST, Access.OPENER)}
)
SPOONS = st.builds(
    lambda seats, lucky, variant, options: {
        "players": seats,
        "deals": [spoons_deal(NINES)] * lucky,
        "options": variant | options,
    },
    st.sampled_from([3, 4, 13]),
    st.sampled_from([0, 9]),
    st.sampled_from([{}, {"passing_stops": True}, {"peek": True}]),
    st.fixed_dictionaries(
        {
            "pickup": st.sampled_from(["auto", "manual"]),
            "false_grab": st.sampled_from(["fumble", "fumble", "letter"]),
            "decks": st.just(1),
            "late_join": st.booleans(),
        }
    ),
)
SPIT = st.builds(
    lambda share, first: {
        "players": 2,
        "game": "spit",
        "deals": [spit_deal(" ".join(DECK[first:][:share]), "")],
        "options": {"spit_ms": 100},
    },
    st.sampled_from([2, 4, 7, 16, 26]),
    st.integers(0, 25),
)
TRICKS = st.lists(st.tuples(st.sampled_from(OPEN_TO_PLAYERS), st.integers(0, 99)), min_size=1, max_size=5)
PROGRESS = {"card_drawn", "card_passed", "card_played", "cards_spat", "spoon_taken", "round_ended", "round_dealt"}


def is_progress(event):
    return event.type in PROGRESS or (event.type == "card_slid" and event.uncovered is not None)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    SPOONS | SPIT, st.integers(0, 1000), TRICKS, st.sampled_from([250, 600, IDLE_MS - 1, IDLE_MS + 1]), st.booleans()
)
def test_t11_whatever_stalling_players_send_a_game_moves_on_ends_or_pauses(setup, seed, tricks, gap_ms, and_back):
    options = setup["options"] | {"idle_ms": IDLE_MS, "next_round_ms": 500}
    table = Play(**setup | {"options": options}, seed=seed, room={"chat": "text", "host_claim_ms": 5000})
    table.go("host", ago=5000)
    stallers, seen, still_ms = [*table.table.players.values()], len(table.log), 0
    for step in range(30):
        trick, salt = tricks[step % len(tricks)]
        for player in (one.id for one in stallers if one.has_token):
            with suppress(Refusal):
                table.do(player, trick, **stalling_commands(table, player, salt)[trick])
            if and_back:
                table.do(player, "back")
        before = table.table.play_time(table.now)
        table.wait(gap_ms)
        if table.status == "finished":
            break
        played_ms = table.table.clock - before if table.status == "paused" else gap_ms
        still_ms = 0 if any(map(is_progress, table.log[seen:])) else still_ms + max(played_ms, 0)
        seen = len(table.log)
        assert still_ms <= 2 * IDLE_MS + 250
