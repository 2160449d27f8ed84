"""The rules' "Computer players", on the pure engine."""

from collections import Counter
from itertools import product

import pytest

from spoons_api.engine.parts.computer import Situation
from spoons_api.engine.table.chance import Chance, secret_from_seed
from spoons_api.engine.views import view
from spoons_api.games.spoons import Spoons
from spoons_api.games.spoons.computer import Memory, SpoonsComputer
from spoons_api.games.spoons.options import SpoonsOptions
from tests.bots.games import RANGES, Computers, as_sent, grab_stamps, pass_times, results, within
from tests.support.engine import show

LEVELS = list(RANGES)
computer = SpoonsComputer()


def choices(level, hand, passed="", decks=1, tries=100):
    """Every card that a level would pass from this hand."""
    round_ = {"number": 1, "seats": {"p1": {}, "p2": {}, "p3": {}}, "spoons": {"holders": ["p2"]}}
    shown = SpoonsOptions(decks=decks), round_, {"hand": hand.split()}, Memory(passed.split(), False)
    chances = [Chance(secret_from_seed(seed), "test") for seed in range(tries)]
    return {computer.choose(Situation("pass", *shown, level, chance, chance)).card for chance in chances}


@pytest.mark.parametrize("level", LEVELS)
def test_passes_and_presses_take_the_levels_time_and_use_its_whole_range(level):
    log = Computers([level] * 5, options={"word": "PIG"}).finish().log
    players = [f"p{number}" for number in range(1, 6)]
    times = {
        "pace": [ms for player in players for ms in pass_times(as_sent(log), player)],
        "notice": [ms for player in players for ms in grab_stamps(results(log), player)],
    }
    for tempo, (low, high) in RANGES[level].items():
        assert within(times[tempo], (low, high))
        assert max(times[tempo]) - min(times[tempo]) > 0.75 * (high - low)


def test_a_press_is_stamped_with_its_notice_time():
    game = Computers(LEVELS * 2, deals=[{"hands": {"p3": ["9S", "9H", "9D", "9C"]}}])
    result = game.finish_round()
    started = next(event.at for event in game.log if event.type == "spoon_taken")
    pressed = {event.player: event.at - started for event in game.log if event.type == "grab_queued"}
    assert within([started], RANGES["expert"]["notice"])
    assert {grab["player"]: grab["ms"] for grab in result["grabs"]} == {"p3": 0, **pressed}
    assert len(pressed) == 5


def false_grabs(level, rounds, **request):
    """In how many rounds the dealer, who is dealt three of a kind, grabs falsely. p2 soon ends the others."""
    deal = {"hands": {"p1": ["9S", "9H", "9D", "2C"], "p2": ["KS", "KH", "KD", "3C"]}, "stock": ["KC"]}
    count = 0
    for seed in range(rounds):
        game = Computers([level, "standard", "standard"], seed, deals=[deal], **request)
        next(_ for _ in game.moments() if game.table.current.seats["p1"].passes or game.table.current.result)
        count += sum(result["reason"] == "false_grab" for result in results(game.log))
        count += sum(event.type == "fumbled" for event in game.log)
    return count


def test_easy_grabs_with_three_of_a_kind_in_about_one_round_in_25():
    assert 28 <= false_grabs("easy", 1000) <= 52


def test_easy_fumbles_once_in_such_a_round_and_plays_on():
    assert 4 <= false_grabs("easy", 250, preset="party") <= 16


def test_easy_grabs_falsely_only_with_three_of_a_kind():
    rounds = results(Computers(["easy"] * 4).finish().log)
    hands = [result["hands"][result["loser"]] for result in rounds if result["reason"] == "false_grab"]
    assert {max(Counter(card[:-1] for card in hand).values()) for hand in hands} == {3}


@pytest.mark.parametrize("level", ["standard", "expert"])
def test_the_other_levels_never_grab_falsely(level):
    assert false_grabs(level, 200) == 0


def test_easy_keeps_its_best_rank_and_nothing_else():
    assert choices("easy", "9S 9H 9D KS 2C") == {"KS", "2C"}
    assert choices("easy", "9S 9H 4D KS 2C") == {"4D", "KS", "2C"}
    assert choices("easy", "9S 9H KD KS 2C") == {"9S", "9H", "KD", "KS", "2C"}


@pytest.mark.parametrize("level", ["standard", "expert"])
def test_the_best_rank_and_the_next_best_pair_are_kept(level):
    assert choices(level, "9S 9H KD KS 2C") == {"2C"}
    assert choices(level, "9S 9H 9D KS KD") == {"KS", "KD"}


def test_expert_leaves_a_rank_that_cannot_come_before_the_trash_returns():
    assert choices("expert", "9S 9H KD 4S 2C", passed="9C") == {"9S", "9H"}
    assert choices("expert", "9S 9H 9D 4S 2C", passed="9C") == {"9S", "9H", "9D"}
    assert choices("standard", "9S 9H KD 4S 2C", passed="9C") == {"KD", "4S", "2C"}


def test_with_two_decks_a_rank_lives_until_five_have_gone():
    assert choices("expert", "9S 9H KD KS 2C", passed="9C 9C 9D 9D", decks=2) == {"2C"}
    assert choices("expert", "9S 9H KD KS 2C", passed="9C 9C 9D 9D 9S", decks=2) == {"9S", "9H"}


@pytest.mark.parametrize("level", LEVELS)
def test_ties_are_broken_at_random(level):
    assert choices(level, "AS 5H 9D JS KC") == {"AS", "5H", "9D", "JS", "KC"}


@pytest.mark.parametrize("level", LEVELS)
def test_four_of_a_kind_is_never_broken_up(level):
    assert choices(level, "9S 9H 2C 9D 9C") == {"2C"}


@pytest.mark.parametrize("peek", [False, True])
def test_a_computer_is_handed_only_its_own_view_and_what_its_seat_was_told(peek, monkeypatch):
    situations = []

    def spy(situation):
        player = situation.you["player"]
        own = view(game.table, game.game, player, game.table.time)
        you = {**situation.you, "host": False, "blind": False}
        assert (situation.options, situation.round, you) == (own["options"], own["round"], own["you"])
        dealt = max(index for index, event in enumerate(game.log) if event.type == "round_dealt")
        assert situation.memory == computer.recall(show(game.log[dealt:], player, 0), player)
        situations.append(situation)
        return computer.choose(situation)

    monkeypatch.setattr(Spoons.computer, "choose", spy)
    game = Computers(LEVELS * 3, preset="family", options={"word": "S", "peek": peek})
    game.finish()
    assert any(event.type == "stock_recycled" for event in game.log)
    assert any(situation.memory.passed for situation in situations)
    assert any(situation.round["spoons"] is None for situation in situations) == peek


def test_under_peek_a_computer_grabs_only_after_its_notice_time_in_a_look():
    log = Computers(["expert"] * 4, options={"word": "PIG", "peek": True}).finish().log
    looking_since, grabs = {}, []
    for event in log:
        if event.type == "peek_started":
            looking_since[event.player] = event.at
        elif event.type == "peek_ended":
            del looking_since[event.player]
        elif event.type == "grab_queued":
            grabs.append(event.at - looking_since[event.player])
    assert within(grabs, (RANGES["expert"]["notice"][0], 2000))


def test_under_peek_a_covered_computer_acts_the_same_whether_or_not_a_spoon_has_gone():
    def until_p1_looks(p3_hand):
        hands = {"p1": ["2S", "3S", "4S", "5S"], "p2": ["2H", "3H", "4H", "5H"], "p3": p3_hand.split()}
        deal = {"hands": hands, "stock": ["6S", "7S", "8S"]}
        game = Computers(["easy", "easy", "expert"], deals=[deal], options={"peek": True})
        for _ in game.moments():
            if game.table.current.seats["p1"].looking_until:
                return show(game.log, "p1", 0)[:-1], game.table.time, game.table.current.holders

    *with_a_spoon_gone, holders = until_p1_looks("9S 9H 9D 9C")
    *without, no_holders = until_p1_looks("9S 9H 9D KC")
    assert (holders, no_holders) == (["p3"], [])
    assert with_a_spoon_gone == without


@pytest.mark.parametrize(("players", "preset"), list(product(range(3, 14), ["classic", "party", "family"])))
def test_games_between_computers_end(players, preset):
    game = Computers((LEVELS * 5)[:players], players, preset=preset, options={"word": "S"}).finish()
    assert [player.id for player in game.table.still_in()] == [game.table.winner]


@pytest.mark.parametrize(("level", "peek"), [*product(LEVELS, [False]), ("standard", True)])
def test_thirteen_computers_finish_a_round_on_one_deck(level, peek):
    game = Computers([level] * 13, options={"decks": 1, "peek": peek})
    assert game.table.current.stock == []
    assert game.finish_round()["reason"] in ("no_spoon", "false_grab")
