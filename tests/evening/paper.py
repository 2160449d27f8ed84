"""An evening's score as someone with a pencil would keep it. It shares no code with the service."""

from collections import Counter
from dataclasses import dataclass, field

SEATS = 26


class Refused(Exception):
    """With the code that the service should give."""


@dataclass
class Round:
    number: int
    dealt_in: list[str]
    loser: str | None = None
    reason: str | None = None
    """None while it is being played."""
    set_before: dict[str, int] = field(default_factory=dict)


@dataclass
class Arrival:
    player: str
    after_rounds: int
    rivals: set[str]
    set_before: dict[str, int]


@dataclass
class Game:
    word: str
    came_with: dict[str, int]
    """Everyone who has been in this game, and the letters that they began with."""
    first_out: bool = False
    seats: int = SEATS
    rounds: list[Round] = field(default_factory=list)
    arrivals: list[Arrival] = field(default_factory=list)
    set_since: dict[str, int] = field(default_factory=dict)
    adjustments: list[tuple[str, str]] = field(default_factory=list)
    moved: set[str | None] = field(default_factory=set)
    """Those to or from whom a correction has moved a letter."""
    left: set[str] = field(default_factory=set)
    gave_up: set[str] = field(default_factory=set)
    """Those who left while they were in, and are not playing again."""
    still_in: set[str] = field(default_factory=set)
    latest_report: int | None = None
    since_report: list[tuple[str, str]] = field(default_factory=list)
    went_home: list[str] = field(default_factory=list)
    """Those who left once the game was over, and so gave nothing up."""

    @property
    def finished_rounds(self):
        return [round_ for round_ in self.rounds if round_.reason]

    @property
    def in_play(self):
        return next((round_ for round_ in self.rounds if not round_.reason), None)

    @property
    def ended_early(self):
        return self.first_out and self.word in map(self.letters, self.came_with)

    @property
    def winners(self):
        """Nobody until the game is over."""
        if len(self.still_in) > 1 and not self.ended_early:
            return []
        candidates = self.still_in - self.never_dealt_in or self.still_in
        return [one for one in sorted(candidates) if self.marks(one) == min(map(self.marks, candidates))]

    @property
    def never_dealt_in(self):
        return self.came_with.keys() - {player for round_ in self.rounds for player in round_.dealt_in}

    @property
    def winner(self):
        return self.winners[0] if len(self.winners) == 1 else None

    def marks_after(self, rounds, set_since=None):
        """Adds up each player's column from the top."""
        marks = Counter(self.came_with)
        for changes, loser in [*((one.set_before, one.loser) for one in rounds), (set_since or {}, None)]:
            for player, change in changes.items():
                marks[player] = max(marks[player] + change, 0)
            marks[loser] += 1
        return marks

    def marks(self, player):
        return self.marks_after(self.finished_rounds, self.set_since)[player]

    def letters(self, player):
        return self.word[: self.marks(player)]

    def on_the_card(self):
        """Everyone but those who were seated by mistake: they left, and played no round that had a loser."""
        played = {player for round_ in self.rounds if round_.loser for player in round_.dealt_in}
        played |= self.still_in | {one for one in self.came_with if self.first_out and self.letters(one) == self.word}
        return [one for one in self.came_with if one in played or one not in self.left | self.gave_up]

    def _lasted(self, player):
        """The round of a player's last letter. For anyone who went out otherwise, the last that they played."""
        rounds, lasted, spelt_in = self.finished_rounds, (0, False), None
        for count, round_ in enumerate(rounds, 1):
            if self.marks_after(rounds[:count])[player] < len(self.word):
                spelt_in = None
            elif round_.loser == player:
                spelt_in = spelt_in or count
            if round_.loser and player in round_.dealt_in:
                lasted = count, round_.loser != player
        has_spelt = spelt_in and self.letters(player) == self.word and player not in self.left
        return (spelt_in, False) if has_spelt else lasted

    def _merit(self, player):
        if player in self.still_in or (self.first_out and self.letters(player) == self.word):
            return True, -len(self.letters(player))
        return False, self._lasted(player)

    def places(self):
        waiting = (self.still_in & self.never_dealt_in) - set(self.winners)
        merits = {player: self._merit(player) for player in self.on_the_card() if player not in waiting}
        return {player: 1 + sum(other > own for other in merits.values()) for player, own in merits.items()}

    def _not_spelt(self, players):
        return [player for player in players if self.letters(player) != self.word]

    def _seat_is_free(self):
        return len(self.came_with.keys() - self.left) < self.seats

    def end_round(self, loser=None, reason="void"):
        round_ = self.in_play
        round_.loser, round_.reason, round_.set_before = loser, reason, self.set_since
        self.set_since, self.went_home = {}, []

    def deal(self, number):
        self.rounds.append(Round(number, sorted(self.still_in)))

    def report(self, round_, loser, reason, correct):
        if (round_.loser, round_.reason) == (loser, reason):
            return
        if loser and loser not in round_.dealt_in:
            raise Refused("player_out")
        if round_.reason is None:
            self.end_round(loser, reason)
            self.latest_report, self.since_report = round_.number, []
            self.still_in = set(self._not_spelt(self.still_in))
        elif correct:
            self.moved |= {round_.loser, loser}
            round_.loser, round_.reason = loser, reason
            for arrival in self.arrivals:
                self._seat_level_with_the_worst(arrival)
            self._count_again(as_if_reported=round_.number == self.latest_report)
        else:
            raise Refused("already_reported")

    def set_letters(self, player, count):
        if self.letters(player) != self.word[:count]:
            self.set_since[player] = count - self.marks_after(self.finished_rounds)[player]
            self.adjustments.append((player, self.word[:count]))
            self._count_again()

    def arrive(self, player):
        if not self._seat_is_free():
            raise Refused("table_full")
        if self.winners:
            raise Refused("already_started")
        rivals = self.came_with.keys() - self.left - self.gave_up
        self.arrivals.append(Arrival(player, len(self.finished_rounds), rivals, dict(self.set_since)))
        self._seat_level_with_the_worst(self.arrivals[-1])
        self.still_in.add(player)
        self.since_report.append(("arrived", player))

    def _seat_level_with_the_worst(self, arrival):
        marks = self.marks_after(self.rounds[: arrival.after_rounds], arrival.set_before)
        worst = max((marks[one] for one in arrival.rivals if marks[one] < len(self.word)), default=0)
        if self.came_with.setdefault(arrival.player, worst) != worst:
            self.came_with[arrival.player] = worst
            self.moved.add(arrival.player)

    def leave(self, player):
        if player in self.left:
            return
        self.left.add(player)
        self.since_report.append(("left", player))
        if self.winners:
            self.went_home.append(player)
        elif player in self.still_in:
            self.still_in.remove(player)
            self.gave_up.add(player)
            if self.in_play and player in self.in_play.dealt_in:
                self.end_round()

    def come_back(self, player):
        if player in self.left:
            if not self._seat_is_free():
                raise Refused("table_full")
            self.left.remove(player)
            self.since_report = []
            if not self.ended_early:
                self.gave_up.discard(player)
                self._count_again()
            self.went_home = [other for other in self.went_home if other != player]

    def _count_again(self, as_if_reported=False):
        """Whoever is here and has not spelt the word is in."""
        if not as_if_reported:
            self.since_report = []
        here = self.came_with.keys() - self.left - self.gave_up
        if self.ended_early:
            here |= self.still_in | (set(self.went_home) - self.gave_up)
        for change, player in reversed(self.since_report):
            (here.add if change == "left" else here.discard)(player)
        still_in = set(self._not_spelt(here))
        for change, player in self.since_report:
            if len(still_in) > 1 and not self.ended_early:
                (still_in.discard if change == "left" else still_in.add)(player)
        winner = self.still_in if len(self.still_in) == 1 else ()
        still_in = still_in or set(self._not_spelt([*winner, *reversed(self.went_home)])[:1])
        if not still_in:
            raise Refused("not_allowed")
        was_in, self.still_in = self.still_in, still_in
        self.gave_up -= still_in
        if self.in_play and (
            self.winners or (still_in != was_in and (as_if_reported or set(self.in_play.dealt_in) - still_in))
        ):
            self.end_round()


@dataclass
class Night:
    word: str
    first_out: bool = False
    seats: int = SEATS
    lobby: list[str] = field(default_factory=list)
    game: Game | None = None
    earlier: list[Game] = field(default_factory=list)
    rounds_dealt: int = 0
    arrivals: int = 0

    @property
    def number(self):
        return len(self.earlier) + 1

    @property
    def players(self):
        return list(self.game.came_with) if self.game else self.lobby

    def arrive(self):
        player = f"p{self.arrivals + 1}"
        if self.game:
            self.game.arrive(player)
        elif len(self.lobby) == self.seats:
            raise Refused("table_full")
        else:
            self.lobby.append(player)
        self.arrivals += 1

    def leave(self, player):
        if player not in self.players:
            raise Refused("no_such_player")
        (self.game.leave if self.game else self.lobby.remove)(player)

    def start(self):
        if self.game:
            raise Refused("already_started")
        if len(self.lobby) < 3:
            raise Refused("too_few_players")
        self.game = Game(self.word, dict.fromkeys(self.lobby, 0), self.first_out, self.seats, still_in=set(self.lobby))
        self.deal(self.rounds_dealt + 1)

    def deal(self, number):
        if not self.game or self.game.winners:
            raise Refused("not_playing")
        if number > self.rounds_dealt:
            if self.game.in_play:
                raise Refused("round_not_over")
            self.game.deal(number)
            self.rounds_dealt = number

    def report(self, number, loser, reason, correct):
        round_ = self.game and next((one for one in self.game.rounds if one.number == number), None)
        if not round_:
            raise Refused("result_final")
        self.game.report(round_, loser, reason if loser else "void", correct)

    def rematch(self, number):
        if self.game and number == self.number:
            if self.game.in_play:
                self.game.end_round()
            self.lobby = [player for player in self.players if player not in self.game.left]
            self.earlier.append(self.game)
            self.game = None
