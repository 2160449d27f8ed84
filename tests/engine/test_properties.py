"""What must hold after any commands, under any options, at any pace."""

import copy
import json
import math
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from spoons_api.engine.declare.logged import logged
from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.referee import RuleBug
from spoons_api.engine.table.cards import DECK, RANKS, SUITS
from spoons_api.games import GAMES
from spoons_api.games.spit import Spit
from spoons_api.games.spit import views as spit_views
from spoons_api.games.spoons import Spoons, passing, scoring
from spoons_api.runtime.table.rendering import ViewCache
from spoons_api.runtime.table.replica import News
from spoons_api.runtime.table.snapshots import TableState, restore_snapshot, take_snapshot
from spoons_api.store.format import decode, encode_record
from spoons_api.store.record import Record
from tests.support import contract
from tests.support.engine import Play, as_viewer, body_for, clone, show, spit_deal
from tests.support.logs import replayed

LEVELS = st.sampled_from(["easy", "standard", "expert"])
INDEX = st.integers(0, 12)
TIMES = {"idle_ms": st.sampled_from([0, 1000, 5000, 20_000]), "next_round_ms": st.sampled_from([0, 500, 3000])}


class AnyTable(RuleBasedStateMachine):
    def begin(self, play):
        self.play = play
        self.replayed, self.replayed_count = None, 0
        self.cache, self.encoded_count = ViewCache(GAMES, None), 0
        self.last_seen = {}

    def people(self):
        return [player.id for player in self.play.table.players.values() if player.kind == "human" and not player.left]

    def attempt(self, caller, command, /, **args):
        before, count = clone(self.play.table), len(self.play.log)
        try:
            self.play.do(caller, command, **args)
        except Refusal:
            assert (self.play.table, len(self.play.log)) == (before, count), "a refusal changed something"

    @rule(choices=st.lists(INDEX, min_size=1, max_size=12))
    def make_offered_moves(self, choices):
        for choice in choices:
            self.make_offered_move(choice)

    def make_offered_move(self, choice, only=None):
        offers = []
        for view in map(self.play.view, self.people()):
            if moves := [move for move in view["you"]["can"] if only in (None, move)]:
                offers.append((view, moves[choice % len(moves)]))
        if offers:
            view, move = offers[choice % len(offers)]
            self.make_move(view["you"]["player"], move, body_for(move, view, choice))

    def make_move(self, player, move, body):
        table, referee, count = self.play.table, self.play.referee, len(self.play.log)
        soonest = min(referee.next_deadline(table) or math.inf, self.play.now + referee.min_ms_to_deadline(table))
        self.play.do(player, move, **body)
        if all(event.is_routine for event in self.play.log[count:]):
            assert (referee.next_deadline(table) or math.inf) >= soonest, "a routine event brought a deadline forward"

    @rule(
        who=INDEX,
        move=st.sampled_from(["draw", "pass", "grab", "peek", "unpeek", "play", "slide", "slap", "back"]),
        card=st.sampled_from(DECK),
        slots=st.tuples(st.integers(1, 5), st.integers(1, 5)),
        rounds_ago=st.sampled_from([0, 0, 0, 1]),
        reaction_ms=st.none() | st.integers(0, 2000),
    )
    def make_any_move(self, who, move, card, slots, rounds_ago, reaction_ms):
        if people := self.people():
            args = {"slot": slots[0], "from": slots[0], "to": slots[1], "centre": people[slots[1] % len(people)]}
            args |= {"round": self.play.table.rounds_dealt - rounds_ago, "reaction_ms": reaction_ms}
            self.attempt(people[who % len(people)], move, **args, **({"card": card} if move == "pass" else {}))

    @rule(
        command=st.sampled_from(["start", "deal", "pause", "resume"] * 3 + ["rematch", "leave", "join", "configure"]),
        who=INDEX,
    )
    def act_as_host(self, command, who):
        order = list(self.play.table.players)
        args = {
            "leave": {"player": order[who % len(order)] if order else "p1"},
            "join": {"name": f"Late {who}"},
            "configure": {"order": order[who:] + order[:who][::-1]},
        }
        self.attempt("host", command, **args.get(command, {}))
        if command == "rematch" and who % 4:
            self.attempt("host", "start")

    @rule(who=st.lists(INDEX, max_size=4), ready=st.sampled_from([True, True, False]))
    def get_ready(self, who, ready):
        self.attempt("host", "configure", room={"auto_start": True})
        people = self.people()
        for player in (people[index % len(people)] for index in who if people):
            self.attempt(player, "rename", player=player, ready=ready)

    @rule(ms=st.sampled_from([1, 100, 250, 1000, 3000, 20_000]), outage=st.sampled_from([False, False, False, True]))
    def pass_time(self, ms, outage):
        (self.play.outage if outage else self.play.wait)(ms)

    @invariant()
    def no_card_is_made_or_lost(self):
        if self.play.table.round:
            assert Counter(self.cards_on_table()) == Counter(self.cards_expected())

    @invariant()
    def all_that_can_offers_is_accepted_and_harmless(self):
        for player in self.people()[:4]:
            view = self.play.view(player)
            for move in view["you"]["can"]:
                trial = copy.copy(self.play)
                trial.table, trial.log = clone(self.play.table), []
                assert trial.do(player, move, **body_for(move, view, view["seq"])) in ("ok", "taken", "queued")
                assert trial.log, f"{move} was offered, and did nothing"

    @invariant()
    def a_change_of_can_comes_with_an_event_and_seq_counts_what_is_shown(self):
        for player in self.people():
            view = self.play.view(player)
            seq, can = self.last_seen.get(player, (-1, None))
            assert view["seq"] > seq or (view["seq"], view["you"]["can"]) == (seq, can)
            self.last_seen[player] = view["seq"], view["you"]["can"]
        for viewer in ("host", *self.people()[:1]):
            contract.check("View", self.play.view(viewer))
            assert self.play.view(viewer)["seq"] == len(self.play.events(viewer))

    @invariant()
    def the_cached_encoding_of_each_view_is_the_view(self):
        table, fresh = self.play.table, self.play.log[self.encoded_count :]
        update = self.cache.update(table, self.play.now, News(fresh, []))
        self.encoded_count = len(self.play.log)
        for viewer in ("host", *table.players):
            assert json.loads(bytes(update.view(as_viewer(viewer)))) == self.play.view(viewer)

    @invariant()
    def who_owes_a_move_is_known_without_asking_of_everyone(self):
        table, game = self.play.table, GAMES[self.play.table.game]
        for player in table.players.values():
            owes = table.round_in_play and game.owes(table, player.id)
            assert (player.owing_since is not None) == owes
            assert (player.holding_up_since is not None) == (owes and game.holds_up(table, player.id))

    @invariant()
    def replaying_the_stored_log_gives_the_live_state(self):
        fresh = self.play.log[self.replayed_count :]
        self.replayed_count = len(self.play.log)
        for event in show(fresh, "p1", 0):
            contract.check("Event", event)
        self.replayed = replayed(decode(encode_record(Record(0, [*map(logged, fresh)]))).events, self.replayed)
        assert self.replayed == self.play.table
        self.replayed = restore_snapshot(take_snapshot(TableState(self.replayed), GAMES), GAMES).table

    @invariant()
    def no_state_is_a_dead_end(self):
        table = self.play.table
        if table.status != "playing":
            return
        assert len(table.still_in()) >= 2
        waits_for_a_person = any(self.play.you(player)["can"] for player in self.people())
        waits_for_the_host = {"report", "deal"} & set(self.play.you("host")["host_can"])
        assert (
            self.play.referee.next_deadline(table) is not None
            or (waits_for_a_person and not table.options.idle_ms)
            or (waits_for_the_host and self.play.view()["options"].get("spoons") == "table")
        )


class SpoonsTable(AnyTable):
    @initialize(
        seed=st.integers(0, 1000),
        seats=st.sampled_from([3, 3, 4, 5, 12, 13]),
        bots=st.lists(LEVELS, max_size=2),
        variant=st.sampled_from(
            [{}, {"passing_stops": True}, {"peek": True}, {"spoons": "table"}, {"spoons": "table", "cards": "table"}]
        ),
        lucky=st.sets(st.integers(1, 3)),
        options=st.fixed_dictionaries(
            {
                "word": st.sampled_from(["X", "AB", "PIG"]),
                "pickup": st.sampled_from(["auto", "manual"]),
                "pile_order": st.sampled_from(["oldest", "newest"]),
                "false_grab": st.sampled_from(["letter", "fumble"]),
                "decks": st.sampled_from([None, 1, 2]),
                "late_join": st.booleans(),
                "ends": st.sampled_from(["last_in", "first_out"]),
                "next_dealer": st.sampled_from(["left", "loser"]),
                "stock": st.booleans(),
                **TIMES,
            }
        ),
    )
    def open(self, seed, seats, bots, variant, lucky, options):
        bots = [] if "spoons" in variant else bots
        deal = {"hands": {f"p{n}": [RANKS[n] + suit for suit in SUITS] for n in lucky}}
        self.begin(Play(seats - len(bots), seed=seed, bots=bots, deals=[deal] * 3, options=options | variant))

    @rule(who=st.none() | INDEX, rounds_ago=st.sampled_from([0, 0, 1]), correct=st.booleans(), then_deal=st.booleans())
    def report(self, who, rounds_ago, correct, then_deal):
        order = list(self.play.table.players)
        loser = None if who is None or not order else order[who % len(order)]
        self.attempt("host", "report", round=self.play.table.rounds_dealt - rounds_ago, loser=loser, correct=correct)
        if then_deal:
            self.attempt("host", "deal")

    @rule(choice=INDEX)
    def deal_and_pass(self, choice):
        """Random moves seldom get as far as a pass, because a grab ends the round first."""
        self.attempt("host", "start")
        self.attempt("host", "deal")
        self.make_offered_move(choice, only="draw")
        self.make_offered_move(choice, only="pass")

    @rule(who=INDEX, times=st.integers(1, 3))
    def grab_and_deal(self, who, times):
        """Gets players out, and games won, far sooner than random moves do."""
        for _ in range(times):
            if people := self.people():
                self.attempt(people[who % len(people)], "grab", round=self.play.table.rounds_dealt)
                self.attempt("host", "deal")

    @invariant()
    def whoever_spelt_the_word_is_out_and_the_winner_has_not(self):
        table = self.play.table
        for player in self.play.view()["players"]:
            assert table.options.word.startswith(player["letters"])
            assert player["left"] or player["out"] == (player["letters"] == table.options.word)
        letters = {player["id"]: player["letters"] for player in self.play.view()["players"]}
        still_in = [player.id for player in table.still_in()]
        if table.options.ends == "first_out" and table.options.word in letters.values():
            may_win = [player.id for player in table.still_in() if player.dealt_in] or still_in  # Rule S14.
            fewest = min((letters[player] for player in may_win), key=len)
            assert table.status == "finished"
            assert sorted(table.winners) == sorted(player for player in may_win if letters[player] == fewest)
        elif table.status == "finished":
            assert still_in == table.winners

    @invariant()
    def without_a_stock_the_cards_move_together(self):
        if self.play.table.round and not self.play.table.options.stock:
            seats = self.play.table.round.seats.values()
            pick_ups = {seat.passes + len(seat.hand) for seat in seats}
            assert len(pick_ups) == 1 and not all(seat.pile for seat in seats)

    def cards_on_table(self):
        round_ = self.play.table.round
        return round_.stock + round_.trash + [card for seat in round_.seats.values() for card in seat.hand + seat.pile]

    def cards_expected(self):
        table = self.play.table
        if table.options.cards == "screen" and not table.options.stock:
            ranks = {card[:-1] for card in self.cards_on_table()}
            assert len(ranks) == len(table.round.seats)
            return [rank + suit for rank in ranks for suit in SUITS]
        return () if table.options.cards == "table" else DECK * table.options.deck_count(len(table.round.seats))


class SpitTable(AnyTable):
    @initialize(
        seed=st.integers(0, 1000),
        bots=st.lists(LEVELS, max_size=1),
        share=st.sampled_from([1, 2, 3, 4, 7, 15, 26]),
        options=st.fixed_dictionaries(
            {
                "wrap": st.booleans(),
                "stack_equal": st.booleans(),
                "spit_ms": st.sampled_from([100, 1500]),
                "max_rounds": st.sampled_from([None, 2]),
                **TIMES,
            }
        ),
    )
    def open(self, seed, bots, share, options):
        deal = spit_deal(" ".join(DECK[seed % 26 :][:share]), "")
        self.begin(Play(2 - len(bots), game="spit", seed=seed, bots=bots, deals=[deal], options=options))

    def cards_on_table(self):
        return [card for side in self.play.table.round.sides.values() for card in side.leftovers() + side.centre]

    def cards_expected(self):
        return DECK

    @invariant()
    def the_next_round_gets_every_card(self):
        round_ = self.play.table.round
        if round_ and round_.held:
            assert sorted(card for share in round_.held.values() for card in share) == sorted(DECK)


EVERYDAY = settings(
    max_examples=50, stateful_step_count=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
THOROUGH = settings(EVERYDAY, max_examples=160)


@pytest.mark.parametrize("depth", [EVERYDAY, pytest.param(THOROUGH, marks=pytest.mark.slow)], ids=["quick", "thorough"])
@pytest.mark.parametrize("machine", [SpoonsTable, SpitTable])
def test_the_invariants_hold(machine, depth):
    run_state_machine_as_test(machine, settings=depth)


BUGS = {
    "a pass wakes nobody": (SpoonsTable, Spoons, "affected", lambda _, table, event: [event.player]),
    "the first one out ends nothing": (SpoonsTable, scoring, "has_first_out", lambda table: False),
    "a spoon stops an offered pass": (SpoonsTable, passing, "passing_stopped", lambda table: table.current.race),
    "a second slap is offered": (SpitTable, spit_views, "can_slap", lambda *_: True),
    "the spit never comes": (SpitTable, Spit, "deadlines", lambda *_: ()),
}


@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_the_invariants_catch_a_planted_bug(monkeypatch, bug):
    machine, owner, name, wrong = BUGS[bug]
    monkeypatch.setattr(owner, name, wrong)
    # Hypothesis takes constants from every imported module, so its examples vary with the tests that ran before.
    until_caught = settings(EVERYDAY, max_examples=1500, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises((AssertionError, Refusal, RuleBug)):
        run_state_machine_as_test(machine, settings=until_caught)
