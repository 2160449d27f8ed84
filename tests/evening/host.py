"""A state machine: a host who does anything at all, both at a desk and on paper, and compares the two."""

import copy
from collections import Counter
from random import Random

from tests.evening.paper import Refused


class Host:
    def __init__(self, desk, night, seed):
        self.desk, self.night, self.random = desk, night, Random(seed)
        self.met = Counter()
        """What has come up, so that a test can tell that its evenings were eventful."""

    def play(self, steps):
        for _ in range(steps):
            moves = self._weighted_moves()
            self.random.choices(list(moves), moves.values())[0]()

    def _weighted_moves(self):
        game = self.night.game
        if not game:
            return {self.arrive: 6, self.leave: 1, self.start: 3, self.report_late: 0.3, self.deal: 0.3}
        return {
            self.report: 12 if game.in_play else 0.3,
            self.deal: 0.3 if game.in_play or game.winners else 12,
            self.correct: 6,
            self.set_letters: 2,
            self.arrive: 1.5,
            self.leave: 2,
            self.come_back: 1.5,
            self.rematch: 3 if game.winners else 0.2,
            self.report_late: 0.3,
        }

    def do(self, on_paper, command, may_repeat=True, **fields):
        """Three in ten commands are sent twice, as by a double tap."""
        for repeat in range(1 + (may_repeat and self.random.random() < 0.3)):
            before, expected = copy.deepcopy(self.night), None
            try:
                on_paper(self.night)
            except Refused as refusal:
                self.night, expected = before, str(refusal)
            print(command, fields, expected)  # pytest shows the evening when it fails.
            assert self.desk.send(command, **fields) == expected
            assert not repeat or self.night == before
            self.compare()
            self._note(command, expected, before.game, self.night.game)

    def _note(self, command, refusal, before, after):
        if refusal:
            self.met[refusal] += 1
        elif before and after and before.winners != after.winners:
            effect = "reopens" if not after.winners else "changes the winner" if before.winners else "ends"
            self.met[f"{command} {effect}"] += 1

    def _anyone(self, preferred=()):
        return self.random.choice(sorted(preferred if preferred and self.random.random() < 0.9 else self.night.players))

    def arrive(self):
        name = f"Guest {self.night.arrivals + 1}"
        self.do(lambda night: night.arrive(), "join", may_repeat=False, name=name, guest=True)
        if self.random.random() < 0.3:
            assert self.desk.send("join", name=name, guest=True) in ("name_taken", "table_full", "already_started")

    def leave(self):
        if self.night.players:
            player = self._anyone()
            self.do(lambda night: night.leave(player), "leave", player=player)

    def come_back(self):
        player = self._anyone(self.night.game.left)
        self.do(lambda night: night.game.come_back(player), "return", player=player)

    def set_letters(self):
        player, count = self._anyone(), self.random.randint(0, len(self.night.word))
        self.do(lambda night: night.game.set_letters(player, count), "rename", player=player, letters=count)

    def start(self):
        self.do(lambda night: night.start(), "start")

    def deal(self):
        number = self.night.rounds_dealt + 1
        self.do(lambda night: night.deal(number), "deal", round=number)

    def report_as(self, number, loser, correct):
        reason = self.random.choice(["no_spoon", "no_spoon", "false_grab"])
        fields = {"round": number, "loser": loser, "reason": reason, "correct": correct}
        self.do(lambda night: night.report(*fields.values()), "report", **fields)

    def report(self):
        self._name_a_loser(self.night.game.rounds[-1], correct=False)

    def correct(self):
        rounds = self.night.game.rounds
        self._name_a_loser(self.random.choice([*rounds, *rounds[-2:]]), correct=self.random.random() < 0.9)

    def _name_a_loser(self, round_, correct):
        self.report_as(round_.number, self._anyone(round_.dealt_in) if self.random.random() < 0.85 else None, correct)

    def report_late(self):
        if self.night.earlier:
            self.report_as(self.night.earlier[-1].rounds[-1].number, None, correct=True)

    def rematch(self):
        number = self.night.number - (self.night.number > 1 and self.random.random() < 0.2)
        self.do(lambda night: night.rematch(number), "rematch", game_number=number)

    def compare(self):
        view, game = self.desk.view(), self.night.game
        assert (view["game_number"], [one["id"] for one in view["players"]]) == (self.night.number, self.night.players)
        self._compare_standings()
        if not game:
            assert view["status"] == "lobby"
            return
        assert (view["status"], view["winner"]) == ("finished" if game.winners else "playing", game.winner)
        assert {one["id"]: (one["letters"], one["out"], one["left"]) for one in view["players"]} == {
            one: (game.letters(one), one not in game.still_in, one in game.left) for one in game.came_with
        }
        shown, latest = view["round"], game.rounds[-1]
        assert (shown["number"], shown["in_game"]) == (latest.number, len(game.rounds))
        assert (sorted(shown["seats"]), shown["spoons"]["total"]) == (latest.dealt_in, len(latest.dealt_in) - 1)
        assert shown["correctable_round"] == game.latest_report
        card = self.desk.scorecard()
        self._compare_scorecard(card, game)
        assert card["players"] == [one for one in view["players"] if one["id"] in game.on_the_card()]
        if latest.reason:
            assert shown["result"].items() <= card["rounds"][-1].items()
        else:
            assert shown["result"] is None

    def _compare_scorecard(self, card, game):
        rounds = game.finished_rounds
        for in_game, (row, round_) in enumerate(zip(card["rounds"], rounds, strict=True), 1):
            marks = game.marks_after(rounds[:in_game])
            assert (row["number"], row["in_game"], sorted(row["dealt_in"])) == (round_.number, in_game, round_.dealt_in)
            assert (row["loser"], row["reason"]) == (round_.loser, round_.reason)
            assert row["letter"] == (round_.loser and game.word[: marks[round_.loser]][-1])
            assert row["letters"] == {player: game.word[: marks[player]] for player in row["letters"]}
            assert row["letters"].keys() >= set(round_.dealt_in)
        assert [(one["player"], one["letters"]) for one in card["adjustments"]] == game.adjustments
        self._add_up(card, game)

    def _add_up(self, card, game):
        """From the card alone. Letters that were set, and then moved by a correction, can stop at none or at all."""
        for player in card["players"]:
            id_ = player["id"]
            changes = [one["change"] for one in card["adjustments"] if one["player"] == id_]
            total = game.came_with[id_] + sum(row["loser"] == id_ for row in card["rounds"]) + sum(changes)
            assert player["letters"] == game.word[:total] or (changes and id_ in game.moved)

    def _compare_standings(self):
        standings, games = self.desk.standings(), [*self.night.earlier, self.night.game]
        finished = {number: game for number, game in enumerate(games, 1) if game and game.winners}
        assert [(one["number"], one["winner"]) for one in standings["games"]] == [
            (number, game.winner) for number, game in finished.items()
        ]
        played, wins = Counter(), Counter(one for game in finished.values() for one in game.winners)
        for listed, game in zip(standings["games"], finished.values(), strict=True):
            assert listed["places"] == game.places()
            played.update(listed["places"].keys())
        assert {one["id"]: (one["games"], one["wins"]) for one in standings["players"]} == {
            player: (count, wins[player]) for player, count in played.items()
        }
        assert [one["wins"] for one in standings["players"]] == sorted((wins[one] for one in played), reverse=True)
