"""A seeded crowd of hosts, claimers, leavers and returners, who call any route with any token that they ever held.

The crowd keeps its own account of who is who, and of which device was dealt each hand. That account comes from what
was asked and answered, and never from the table's flags, which are what it is there to check.
"""

import json
import random
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from spoons_api.engine.declare.refusals import Refusal
from spoons_api.engine.declare.units import OPERATOR
from spoons_api.engine.rules.seats import most_players
from spoons_api.engine.table.cards import DECK
from tests.games.records import standings_of
from tests.support.engine import body_for

from . import way_on
from .room import Room

CARD = re.compile(r"(?<![\w-])(?:10|[2-9AJQK])[SHDC](?![\w-])")
NAMES = ("Ash", "Wren", "Kit", "Bo", "Jo", "Max")
GUESTS = ("Gran", "Pop", "Auntie", "Tot")
USERS = ("user-one", "user-two", "user-three")
MOVES = ("draw", "pass", "grab", "peek", "unpeek", "play", "slide", "slap", "back")
WEIGHTS = {
    **dict.fromkeys(("close", "replace_host_token", "say", "pause", "rematch", "clock", "configure"), 1),
    **dict.fromkeys(("resume", "deal", "claim_host", "return", "report", "take_over", "match"), 2),
    **dict.fromkeys(("start", "leave", "move", "come_or_go", "take_a_seat", "set_winner"), 3),
    **dict.fromkeys(("join", "rename", "transfer", "redeem", "wait", "lose", "play"), 5),
    "get_going": 10,
}


def cards_in(anything):
    return set(CARD.findall(json.dumps(anything)))


@dataclass(eq=False)
class Device:
    token: str | None
    seat: str | None
    """A player id, `host`, or None for the key and for a passer-by."""
    online: bool = True
    seq: int = 0


class Crowd:
    def __init__(self, seed, body, by_key=False, is_match=False):
        self.chance, self.room, self.trace, self.accepted = random.Random(seed), Room(), [], set()
        self.key, self.passer_by, self.wish = Device(OPERATOR, None), Device(None, None), body
        self.devices = [self.key, self.passer_by]
        self.codes = {}
        """The seat of each, and the device that asked for it if that was the seat's own."""
        self.ids = {}
        """By `user`, or by a guest's name."""
        self.holders, self.dealt = {}, defaultdict(set)
        """By seat: the devices that may see its cards of this round, and those cards."""
        self.leavers, self.announced, self.command, self.tried = set(), {}, None, None
        self.playing = set()
        self.note_tokens(self.room.open(body, OPERATOR if by_key else None, seed, is_match))
        self.room.on_update = self.check_update
        for name in NAMES[: self.chance.randint(1, 3)]:
            self.match(name) if is_match else self.send(self.key, "join", {"name": f"{name} the first"})

    @property
    def table(self):
        return self.room.table

    def viewer(self, device):
        return self.room.live.tokens.viewer(self.table, device.token)

    def seated(self):
        return [device for device in self.devices if device.seat and self.viewer(device)]

    def step(self):
        [action] = self.chance.choices([*WEIGHTS], [*WEIGHTS.values()])
        getattr(self, action, lambda: self.command_anything(action))()
        if not self.table.closed:
            self.check_rows()
            self.check_way_on()

    # What the crowd does.

    def wait(self, ms=None):
        ms = ms or self.chance.choice([300, 3000, 3000, 11_000, 11_000, 65_000])
        self.trace.append(("wait", ms))
        self.room.wait(ms, [device.token for device in self.seated() if device.online])

    def come_or_go(self):
        for device in self.chance.choices(self.devices, k=3):
            device.online = not device.online

    def take_a_seat(self):
        """Someone's phone goes to sleep, and a host moves their seat to see what it is sent."""
        sleeper = self.anyone()
        sleeper.online = False
        self.wait(11_000)
        self.send(self.anyone(True), "transfer", {"seat": sleeper.seat or "p1"})
        self.send(self.passer_by, "redeem", {"code": next(reversed(self.codes), "BCDFGHJK")})
        self.wait(3000)

    def take_over(self):
        """Every host goes offline, and someone claims."""
        for device in self.seated():
            device.online &= not self.table.is_host(self.viewer(device))
        self.wait(16_000)
        self.send(self.anyone(), "claim_host", {})

    def play(self):
        for device in self.seated() * 2:
            view = json.loads(bytes(self.room.update.view(self.viewer(device)))) if self.viewer(device) else None
            if view and view["you"]["can"]:
                move = self.chance.choice(view["you"]["can"])
                self.send(device, move, body_for(move, view, self.chance.randrange(5)))

    def lose(self):
        number = self.table.rounds_dealt
        if self.has_real_spoons():
            self.send(self.anyone(True), "report", {"loser": self.some_id()}, round=number)
        else:
            self.send(self.anyone(), "slap" if self.table.game == "spit" else "grab", {"round": number})

    def get_going(self):
        """Does what an honest table would do next, or the crowd would spend its steps in the lobby."""
        host, table = self.anyone(True), self.table
        if table.status == "lobby" and len(table.entrants()) < self.room.live.game.min_players:
            self.match() if table.match else self.send(self.key, "join", {"name": f"Invited {len(self.trace)}"})
        if table.match:
            for device in self.seated():
                self.send(device, "rename", {"ready": True}, player=device.seat)
        else:
            self.send(host, {"lobby": "start", "paused": "resume", "playing": "deal"}.get(table.status, "rematch"), {})

    def move(self):
        move, number = self.chance.choice(MOVES), self.table.rounds_dealt
        fields = {"pass": {"card": self.chance.choice(DECK)}, "play": {"slot": 1, "centre": self.some_id()}}
        fields["slide"] = {"from": 5, "to": 1}
        self.send(self.anyone(), move, {"round": number, **fields.get(move, {})})

    def match(self, name=None):
        user = None if name else self.chance.choice([None, *USERS])
        body = self.wish | {"name": name or self.chance.choice(NAMES), "user": user}
        self.trace.append(("match", body))
        if self.table.match:
            with suppress(Refusal):
                self.note_answer(
                    self.key if user else self.passer_by, "match", body, self.room.ask_for_match(None, body)
                )

    def anyone(self, hosts_first=False):
        """Mostly a device whose token works, and otherwise any: one that has left or been replaced, or the key."""
        likely = [one for one in self.seated() if self.table.is_host(self.viewer(one)) == hosts_first]
        return self.chance.choice(likely if likely and self.chance.random() < 0.8 else self.devices)

    def some_id(self):
        ids = [*self.table.players] * 3 + [*self.table.former]
        return self.chance.choice(ids or ["p1"])

    def join(self):
        pick, stopped = self.chance.choice, [one for one in self.devices if one.seat and not self.viewer(one)]
        sitting_out = {"sitting_out": self.chance.random() < 0.25}
        ways = [(self.passer_by, {"name": pick(NAMES)}), (self.key, {"name": pick(NAMES), "user": pick(USERS)})]
        ways += [(self.anyone(True), pick([{"bot": "expert"}, {"name": pick(GUESTS), "guest": True}]))]
        ways += [(device, pick([{}, {"name": pick(NAMES)}])) for device in stopped[-3:]]
        device, body = pick(ways)
        self.send(device, "join", body | sitting_out)

    def redeem(self):
        self.send(self.passer_by, "redeem", {"code": self.chance.choice([*self.codes][-2:] or ["BCDFGHJK"])})

    def command_anything(self, name):
        pick, table = self.chance.choice, self.table
        is_own = name == "claim_host" or (name in ("rename", "leave", "transfer", "say") and pick([True, False]))
        device = self.anyone(hosts_first=not is_own)
        seat = device.seat if is_own and device.seat not in (None, "host") else self.some_id()
        if name == "close" and len(self.trace) < 150 and self.viewer(device) in ("host", OPERATOR):
            return
        changes = [{"ready": True}] * 3 + [{flag: pick([True, False])} for flag in ("ready", "sitting_out", "host")]
        changes += [{"host": True}, {"letters": pick([0, 1])}]
        changes += [{"name": pick(NAMES)}] * (getattr(table.person(seat), "kind", None) == "human")
        flag = pick(["locked", "listed", "private", "auto_start"])
        setups = [{"room": {flag: self.chance.random() < 0.3}}, {"room": {"max_players": pick([3, None])}}]
        setups += [
            {"game": "spit"},
            {"game": self.wish.get("game", "spoons"), "options": self.wish.get("options")},
            {"order": [*table.players][::-1]},
        ]
        body = {
            "rename": pick(changes),
            "configure": pick(setups),
            "transfer": {"seat": pick([seat] * 5 + ["host"])},
            "say": {"text": "Hurry up"},
            "start": pick([{}, {"fill_to": 3}]),
            "report": {"loser": seat, "correct": pick([True, False])},
            "set_winner": {"player": seat},
            "clock": {"advance_ms": 3000},
        }.get(name, {})
        in_path = {"player": seat, "round": table.rounds_dealt - pick([0, 0, 1])}
        in_path["game_number"] = table.game_number - 1
        path = self.room.context.commands.kind(table.game, name).route.path
        self.send(device, name, body, **{field: value for field, value in in_path.items() if f"{{{field}}}" in path})

    def send(self, device, name, body, **in_path):
        self.trace.append((device.seat or device.token, name, body, in_path))
        own_seat = "p1" if device.seat == "host" and "name" in self.wish else device.seat
        is_removal = name == "leave" and in_path["player"] != own_seat
        self.command = "removal" if is_removal else name
        try:
            answer = self.room.call(device.token, name, body, **in_path)
        except Refusal as refusal:
            self.trace[-1] += (refusal.code,)
            self.check_cards(device, cards_in(refusal.detail) - cards_in(body))
        else:
            self.note_answer(device, name, body | in_path, answer or {})
        self.command = None

    # The crowd's own account.

    def note_answer(self, device, name, body, answer):
        self.accepted.add(name)
        seat, person = answer.get("player"), body.get("user") or (body.get("guest") and body["name"])
        if name == "join" and device.seat and not self.viewer(device):
            assert seat == device.seat, "someone came back as another person"
        if person:
            assert self.ids.setdefault(person, seat) == seat, "someone came back as another person"
        if name == "return":
            assert seat == body["player"] and "token" not in answer
        if offer := answer if name == "transfer" else answer.get("transfer"):
            seat = body.get("seat") or seat
            self.codes[offer["code"]] = device if device.seat == seat else None
        if name == "claim_host":
            assert answer["host_token"] == device.token, "a claimer was given someone else's token"
        elif new := self.note_tokens(answer):
            self.note_who_may_see(new, device, name, body)
            device = new
        if "table" in answer and self.table.game == "spoons":
            self.check_cards(device, cards_in(answer["table"]))

    def note_tokens(self, answer):
        if "host_token" in answer:
            self.devices.append(Device(answer["host_token"], "host", seq=self.table.seq("host")))
        if "token" in answer:
            self.devices.append(Device(answer["token"], answer["player"], seq=self.table.seq(answer["player"])))
            return self.devices[-1]
        return None

    def note_who_may_see(self, new, asker, name, body):
        """A hand goes with a player's own code, with their coming back, and with the operator's seating them again."""
        holders = self.holders.setdefault(new.seat, set())
        if name == "redeem":
            may_see = self.codes[body["code"]] in holders
        else:
            may_see = not holders or asker in holders or asker is self.key
        if may_see:
            holders.add(new)

    def note_events(self, events):
        for event in events:
            if event.type == "round_dealt":
                self.holders = {device.seat: {device} for device in self.seated()}
                self.dealt = defaultdict(set, {one: {*hand} for one, hand in getattr(event, "hand", {}).items()})
            elif event.type == "card_drawn":
                self.dealt[event.player].add(event.card)
            elif event.type == "game_started":
                self.leavers, self.game_number = set(), self.table.game_number
                self.playing = {player.id for player in self.table.in_game()}
            elif event.type == "player_joined" and not event.benched:
                self.playing.add(event.player)
            elif event.type == "player_left" and event.player in self.playing:
                self.leavers.add(event.player)
            elif event.type == "player_returned" and self.has_real_spoons():
                self.leavers.discard(event.player)
            elif event.type == "winner_changed":
                self.announced[event.game_number] = [(one.player, one.won, one.forfeit) for one in event.results]
            elif event.type == "game_reopened":
                del self.announced[self.game_number]
            elif event.type == "game_over":
                self.check_winners(event)
                self.announced[self.game_number] = [(one.player, one.won, one.forfeit) for one in event.results]

    def has_real_spoons(self):
        return getattr(self.table.options, "spoons", None) == "table"

    # What must hold.

    def check_update(self, update):
        self.note_events(self.room.live.draft.events)
        for device in [] if self.table.closed else [self.key, self.passer_by, *self.seated()]:
            viewer = self.viewer(device)
            frame, device.seq = json.loads(update.news(viewer, device.seq, True)), self.table.seq(viewer)
            assert viewer is OPERATOR or not any(user in str(frame) for user in USERS), "a `user` was shown"
            while any(event["type"] == "round_ended" for event in frame["events"]):
                del frame["events"][0]
            frame["events"] = [event for event in frame["events"] if event["type"] != "result_corrected"]
            if self.table.game == "spoons":  # In Spit, every card that anyone is shown is public.
                self.check_cards(device, cards_in(frame))

    def check_cards(self, device, shown):
        if self.table.round_in_play and self.table.game == "spoons":
            own = self.dealt[device.seat] if device in self.holders.get(device.seat, ()) else set()
            assert shown <= own, f"{device.seat} was shown a card that went to another device"

    def check_winners(self, game_over):
        winners = {result.player for result in game_over.results if result.won}
        is_ruling = self.has_real_spoons() and self.game_number in self.announced.keys() | self.corrected()
        assert is_ruling or not winners & self.leavers, "someone who left has won"
        if self.table.among_strangers and self.command == "removal":
            assert not winners, "the host decided a game"

    def corrected(self):
        """A correction is as if the report had been right, so it can give the game to someone who has since left."""
        return {self.game_number} if self.command == "report" else set()

    def check_rows(self):
        names = [player.name for player in self.table.players.values()]
        assert len(set(names)) == len(names), "two people have one name"
        assert len(self.table.entrants()) <= most_players(self.room.live.game, self.table.options) or self.table.match
        standings = standings_of(self.room)
        recorded = {
            game["number"]: {(one["player"], one["won"], one["forfeit"]) for one in game["results"]}
            for game in standings["games"]
        }
        assert recorded.keys() == self.announced.keys()
        assert self.has_real_spoons() or all(set(self.announced[number]) == recorded[number] for number in recorded)
        wins = [player for results in self.announced.values() for player, won, _ in results if won]
        assert sorted(wins) == sorted(row["id"] for row in standings["players"] for _ in range(row["wins"]))

    def check_way_on(self):
        online = {device.seat for device in self.seated() if device.online}
        situation, self.tried = self.tried, (online, len(self.room.log))
        if situation != self.tried and way_on.must_have_a_way_on(self.table, online):
            assert way_on.Trial(self.table, self.room.now, online).goes_on(), f"{online} cannot make the game go on"
