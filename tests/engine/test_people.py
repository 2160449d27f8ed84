"""Rules G1 to G4."""

import pytest

from tests.support.engine import Play, lobby, nobody_close


def finished(players=3):
    """A game that the last player has won, at a table with `auto_start`."""
    table = nobody_close(players, word="X")
    table.host("configure", room={"auto_start": True})
    for number in range(1, players):
        table.host("deal", round=number)
        table.grab(f"p{number}")
    assert table.status == "finished"
    return table


def test_g1_a_lock_stops_people_but_not_the_hosts_computers_and_guests():
    table = lobby(1, max_players=13)
    table.host("configure", room={"locked": True})
    assert table.refusal(None, "join", name="Pest") == "table_locked"
    table.host("join", bot="easy")
    assert table.view()["room"]["max_players"] == 13
    scorekeeper = Play(start=False, name="Ash", room={"locked": True}, options={"spoons": "table", "cards": "table"})
    scorekeeper.host("join", name="Gran", guest=True)
    assert scorekeeper.players("name") == ["p1", "p2"]


def test_g1_max_players_bounds_joins_and_fills_and_unseats_nobody():
    table = lobby(3, max_players=3)
    assert table.refusal(None, "join", name="Late") == table.refusal("host", "start", fill_to=4) == "table_full"
    table.host("configure", room={"max_players": 2})
    table.host("start")
    assert len(table.round["seats"]) == 3


def test_g2_ready_and_data_change_with_one_event_and_a_repeat_with_none():
    table = lobby(1)
    for data in ({"hat": 1}, {"hat": 1}, {"hat": True}):
        table.do("p1", "rename", player="p1", ready=True, data=data)
    assert [repr(event["data"]) for event in table.events(None, "player_changed")] == ["{'hat': 1}", "{'hat': True}"]


def test_g2_program_and_data_outlast_a_rematch():
    table = lobby(2)
    table.do(None, "join", name="Script", program=True, data={"hat": 1})
    table.host("start")
    table.host("rematch")
    script = table.view()["players"][2]
    assert (script["kind"], script["program"], script["data"]) == ("human", True, {"hat": 1})


def test_g3_when_every_person_is_ready_the_game_starts_and_ready_is_cleared():
    table = Play(1, start=False, bots=["easy", "easy"], room={"auto_start": True})
    table.ready("p3")
    assert (table.status, table.players("ready"), table.countdown_ms) == ("playing", [], None)


def test_g3_nothing_starts_without_auto_start_or_without_enough_players():
    manual, few = lobby(3), lobby(2, auto_start=True)
    manual.ready("p1", "p2", "p3")
    few.ready("p1", "p2")
    assert [(table.status, table.countdown_ms) for table in (manual, few)] == [("lobby", None)] * 2
    manual.host("configure", room={"auto_start": True})
    few.host("join", bot="easy")
    assert manual.status == few.status == "playing"


def test_g3_more_than_half_start_a_countdown_that_one_more_does_not_put_back():
    table = lobby(5, auto_start=True)
    table.ready("p1", "p2")
    assert table.countdown_ms is None
    table.ready("p3")
    table.wait(10_000)
    table.ready("p4")
    table.wait(4999)
    assert (table.status, table.countdown_ms) == ("lobby", 1)
    table.wait(1)
    assert len(table.round["seats"]) == 5


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.change("p2", ready=False),
        lambda table: table.do(None, "join", name="Fourth"),
        lambda table: table.host("leave", player="p3"),
        lambda table: table.host("configure", room={"auto_start": False}),
    ],
    ids=["not ready", "a newcomer makes it half", "too few", "turned off"],
)
def test_g3_a_countdown_is_called_off(change):
    table = lobby(3, auto_start=True)
    table.ready("p1", "p2")
    assert table.countdown_ms == 15_000
    change(table)
    table.wait(60_000)
    assert (table.status, table.countdown_ms) == ("lobby", None)


def test_g3_after_a_game_it_is_a_rematch_and_a_start_without_those_who_left():
    table = finished(4)
    table.ready("p1", "p2", "p3")
    assert table.countdown_ms == 15_000
    table.host("leave", player="p4")
    assert [event["type"] for event in table.events()[-3:]] == ["rematch", "game_started", "round_dealt"]
    assert (table.view()["game_number"], table.letters) == (2, ["", "", ""])


def test_g3_a_person_who_joins_after_a_game_takes_the_table_back_to_the_lobby():
    table = finished()
    table.host("leave", player="p3")
    table.ready("p1", "p2")
    assert table.refusal(None, "join", name="Player 1") == "name_taken"
    assert table.refusal("host", "join", bot="easy") == "already_started"
    assert table.do(None, "join", name="Player 3").player == "p4"
    assert [event["type"] for event in table.events()[-2:]] == ["rematch", "player_joined"]
    assert (table.status, table.players("ready"), table.countdown_ms) == ("lobby", ["p1", "p2"], 15_000)


def test_g3_such_a_newcomer_has_no_letters_though_the_winner_had():
    table = nobody_close(word="XY")
    table.host("configure", room={"auto_start": True})
    for number, loser in enumerate(("p3", "p1", "p1", "p2", "p2"), 1):
        table.host("deal", round=number)
        table.grab(loser)
    table.do(None, "join", name="Late")
    assert (table.view()["game_number"], table.letters) == (2, [""] * 4)


@pytest.mark.parametrize(
    ("room", "refusal"),
    [
        ({"locked": True}, "table_locked"),
        ({"max_players": 3}, "table_full"),
        ({"auto_start": False}, "already_started"),
    ],
)
def test_g3_a_join_that_is_refused_leaves_the_finished_game_standing(room, refusal):
    table = finished()
    table.host("configure", room=room)
    assert table.refusal(None, "join", name="Late") == refusal


def test_g3_being_ready_during_a_game_counts_for_the_next():
    table = nobody_close(word="X")
    table.host("configure", room={"auto_start": True})
    table.grab("p1")
    table.ready("p1", "p2")
    table.host("deal")
    assert table.countdown_ms is None
    table.grab("p2")
    assert (table.status, table.countdown_ms) == ("finished", 15_000)


@pytest.mark.parametrize("change", [{"game": "spit"}, {"options": {"word": "PIG"}}, {"preset": "party"}], ids=str)
def test_g3_a_change_of_game_or_of_options_clears_ready_and_so_starts_nothing(change):
    table = lobby(2, auto_start=True)
    table.ready("p1", "p2")
    table.host("configure", options={"word": "X"}, room={"title": "The same game"}, order=["p2", "p1"])
    assert table.players("ready") == ["p2", "p1"]
    table.host("configure", **change)
    assert (table.status, table.players("ready"), table.countdown_ms) == ("lobby", [], None)


def test_g3_a_countdown_waits_out_an_outage():
    table = finished()
    table.ready("p1", "p2")
    table.outage(60_000)
    assert (table.status, table.countdown_ms) == ("finished", 15_000)


@pytest.mark.parametrize(
    ("chat", "text", "refusal"),
    [
        *(("off", "🥄", "not_allowed"), ("text", "Well played", None)),
        *(("emoji", one, None) for one in ("🥄", "👍🏽", "❤️", "👨‍👩‍👧‍👦", "🇬🇧", "1️⃣")),
        *(("emoji", other, "invalid") for other in ("hi", "1", "🥄🥄", "🥄!", "🇬")),
    ],
)
def test_g4_what_can_be_said_follows_the_rooms_chat(chat, text, refusal):
    table = lobby(1, chat=chat)
    if refusal:
        assert table.refusal("p1", "say", text=text) == refusal
    else:
        table.do("p1", "say", text=text)
        assert [(event["player"], event["text"]) for event in table.events("p1", "said")] == [("p1", text)]


def test_g4_talk_is_not_a_move():
    table = Play(3, room={"chat": "text"}, options={"idle_ms": 1000})
    assert table.you("p1")["can"] == ["draw"]
    for _ in range(2):
        table.wait(500)
        table.do("p1", "say", text="Thinking")
    assert table.players("away") == ["p1"]


def test_g4_text_is_shown_only_to_those_at_the_table_when_it_is_said_and_an_emoji_to_anyone():
    table = lobby(3, chat="text")
    table.do(None, "join", name="Watcher", sitting_out=True)
    table.host("leave", player="p3")
    for text in ("A secret", "🥄"):
        table.do("p1", "say", text=text)
    table.do(table.returning("p3"), "join")
    table.do(None, "join", name="Later")
    viewers = ("p1", "p2", "p4", "host", "key", None, "p3", "p5")
    heard = [[event["text"] for event in table.events(viewer, "said")] for viewer in viewers]
    assert heard == [["A secret", "🥄"]] * 5 + [["🥄"]] * 3
    assert [table.view(viewer)["seq"] for viewer in viewers] == [len(table.events(viewer)) for viewer in viewers]
