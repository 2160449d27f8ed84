"""Random evenings at one console or two, with the network and the page coming and going."""

import copy
from collections import Counter
from random import Random

from tests.evening.consoles import Console, losers, started
from tests.evening.paper import Night, Refused

EVENINGS = 8
RULES = [
    {"word": "OX"},
    {"word": "PIG", "next_dealer": "loser"},
    {"word": "X", "next_dealer": "loser"},
    {"word": "OX", "ends": "first_out"},
]


class Evening:
    """A table, its score on paper, and its consoles."""

    def __init__(self, api, order, seed, names, rules):
        self.random = Random(seed)
        players = self.random.randint(3, 6)
        self.table = started(api, players, **rules)
        self.night = Night(rules["word"], first_out=rules.get("ends") == "first_out")
        for _ in range(players):
            self.night.arrive()
        self.night.start()
        self.consoles = [Console(order, self.table, name) for name in names]
        self.met, self.tapped_rightly = Counter(), set()

    @property
    def game(self):
        return self.night.game

    def weather(self):
        """Consoles go offline, come back, reload and exchange requests at random."""
        for console in self.consoles:
            if self.random.random() < 0.15:
                console.online = not console.online
            if self.random.random() < 0.1:
                self.met["reload with taps"] += bool(console.taps)
                if console.call and console.online and self.random.random() < 0.5:
                    console.deliver()
                console.open()
        for _ in range(self.random.randint(0, 8)):
            console = self.random.choice(self.consoles)
            console.hear() if self.random.random() < 0.2 else console.carry(self.random.random() < 0.1)

    def anyone(self, dealt_in):
        return self.random.choice(dealt_in) if self.random.random() < 0.85 else None

    def check_the_table(self):
        on_paper = {player: self.game.letters(player) for player in self.night.players}
        assert {player["id"]: player["letters"] for player in self.table.view()["players"]} == on_paper
        for console in self.consoles:
            assert (console.taps, console.letters) == ([], on_paper)


def correct_something(evening, console):
    game = evening.game
    round_ = evening.random.choice([*game.finished_rounds, *game.finished_rounds[-1:] * 3])
    loser, was_in_play, came_with = evening.anyone(round_.dealt_in), game.in_play, dict(game.came_with)
    try:
        copy.deepcopy(evening.night).report(round_.number, loser, "no_spoon", correct=True)
    except Refused:  # It would leave nobody in.
        return
    evening.night.report(round_.number, loser, "no_spoon", correct=True)
    console.report(loser, game.rounds.index(round_) + 1)
    evening.met["latecomer follows"] += game.came_with != came_with
    evening.met["dealt again"] += bool(was_in_play and not game.in_play)


def test_one_console_shows_what_paper_does_after_every_tap_and_saves_them_all(api, order):
    met = Counter()
    for seed in range(EVENINGS):
        evening = Evening(api, order, seed, "A", RULES[seed % len(RULES)])
        [console], night = evening.consoles, evening.night
        for _ in range(40):
            game = evening.game
            if game.finished_rounds and evening.random.random() < (0.6 if game.winners else 0.25):
                correct_something(evening, console)
            elif not game.winners and evening.random.random() < 0.08:
                console.settle()
                night.arrive()
                evening.table.post("host", "players", name=f"Guest {night.arrivals}", guest=True).ok()
                console.settle()
            elif game.in_play:
                loser = evening.anyone(game.in_play.dealt_in)
                night.report(game.in_play.number, loser, "no_spoon", correct=False)
                console.report(loser)
            elif not game.winners:
                night.deal(night.rounds_dealt + 1)
                console.deal()
            else:
                console.settle()
                evening.check_the_table()
                evening.table.post("host", "rematch").ok()
                evening.table.post("host", "start").ok()
                night.rematch(night.number)
                night.start()
                console.settle()
                met["another game"] += 1
            evening.weather()
            game = evening.game
            assert console.listed == [], seed
            assert console.letters == {player: game.letters(player) for player in night.players}, seed
            assert (console.line["round"], sorted(console.line["dealtIn"]), console.tally["isOver"]) == (
                len(game.rounds),
                game.rounds[-1].dealt_in,
                bool(game.winners),
            ), seed
            assert sorted(console.tally["winners"]) == sorted(game.winners or ()), seed
        forecast = [(line["dealer"], line["outcome"]) for line in console.tally["lines"]]
        console.settle()
        evening.check_the_table()
        assert [(line["dealer"], line["outcome"]) for line in console.tally["lines"]] == forecast
        assert losers(evening.table, night.number) == [round_.loser for round_ in evening.game.finished_rounds]
        met += evening.met
    assert met.keys() >= {"reload with taps", "dealt again", "another game", "latecomer follows"}


def decide(evening, console):
    """The host looks at the paper, and applies the listed tap only if it is right."""
    tap, rounds = console.listed[0], evening.game.finished_rounds
    is_right = "outcome" in tap and tap["outcome"]["loser"] == rounds[tap["round"] - 1].loser
    evening.met["applied" if is_right else "let go"] += 1
    console.apply("instead" if console.ways["instead"] else "asItIs") if is_right else console.let_go()


def test_two_consoles_end_with_the_letters_on_paper(api, order):
    """Two hosts watch the same game, and each enters its rounds when they like, late or not at all.

    A host sometimes taps a wrong name. Then the other has tapped the right one, or the first corrects it. Nobody enters
    anything twice, so one right tap that was lost would leave the letters wrong.
    """
    met = Counter()
    for seed in range(EVENINGS):
        evening = Evening(api, order, seed, "AB", {"word": "SPOONFUL"})
        night, random = evening.night, evening.random
        for number in range(1, 8):  # Too few for a wrong name to put anyone out.
            night.deal(number)
            night.report(number, evening.anyone(night.players), "no_spoon", correct=False)
            for console in random.sample(evening.consoles, 2):
                if random.random() < 0.7:
                    catch_up(evening, console)
                evening.weather()
        catch_up(evening, evening.consoles[0])
        for console in evening.consoles * 2:
            console.settle()
            while console.listed:
                decide(evening, console)
                console.settle()
        evening.check_the_table()
        assert losers(evening.table) == [round_.loser for round_ in evening.game.finished_rounds], seed
        met += evening.met
    assert met.keys() >= {"reload with taps", "applied", "let go"}


def catch_up(evening, console):
    """Enters the rounds that this console lacks."""
    rounds, random = evening.game.finished_rounds, evening.random
    while console.listed:
        decide(evening, console)
    while (number := console.line["round"] + bool(console.line["outcome"])) <= len(rounds):
        right = rounds[number - 1].loser
        tapped = evening.anyone(evening.night.players) if random.random() < 0.4 else right
        console.score(tapped)
        if tapped != right and number not in evening.tapped_rightly:
            console.report(right, number)
        evening.tapped_rightly.add(number)


class AuditedConsole(Console):
    """Checks that a result leaves the outbox only if the table has had it, or the host replaced it or let it go."""

    def __init__(self, order, table, name, on_record):
        self.taps, self.on_record, self.may_renumber = [], on_record, False
        super().__init__(order, table, name)

    def deliver(self):
        answer = super().deliver()
        if self.call["method"] != "GET":
            self.on_record |= set(enumerate(losers(self.table), 1))
        return answer

    def _do(self, what, **fields):
        before, decided = self.taps, self.listed[:1] if what in ("apply", "letGo") else []
        super()._do(what, **fields)
        self.may_renumber |= bool(decided) or any(tap.get("dealsAgain") for tap in before)
        accounted_for = {tap["id"] for tap in [*self.taps, *decided]}
        for place, tap in enumerate(before):
            if "outcome" in tap and tap["id"] not in accounted_for:
                rounds = range(1, tap["round"] + 1) if self.may_renumber else [tap["round"]]
                is_saved = any((number, tap["outcome"]["loser"]) in self.on_record for number in rounds)
                assert is_saved or any("outcome" in one and one["round"] == tap["round"] for one in before[place + 1 :])


def do_anything(evening, console):
    random, line = evening.random, console.line
    if console.listed:
        way = random.choice([None, *(way for way, is_open in console.ways.items() if is_open)])
        evening.met[way or "let go"] += 1
        console.apply(way) if way else console.let_go()
    elif random.random() < 0.2 or (line["outcome"] and console.tally["isOver"]):
        line = random.choice(console.tally["lines"][-3:])
        console.report(evening.anyone(line["dealtIn"]), line["round"])
    elif line["outcome"]:
        console.deal()
    else:
        console.report(evening.anyone(line["dealtIn"]))


def test_two_hosts_who_agree_on_nothing_lose_no_tap_and_end_with_one_score(api, order):
    met = Counter()
    for seed in range(EVENINGS):
        evening, on_record = Evening(api, order, seed, "", RULES[seed % len(RULES)]), set()
        evening.consoles = [AuditedConsole(order, evening.table, name, on_record) for name in "AB"]
        for _ in range(30):
            do_anything(evening, evening.random.choice(evening.consoles))
            evening.weather()
        for console in evening.consoles * 2:
            console.settle()
            while console.listed:
                do_anything(evening, console)
                console.settle()
        word, lost = evening.night.word, Counter(losers(evening.table))
        for console in evening.consoles:
            assert (console.taps, console.letters) == ([], {one: word[: lost[one]] for one in evening.night.players})
        met += evening.met
    assert met.keys() >= {"instead", "asNewRound", "let go", "reload with taps"}
