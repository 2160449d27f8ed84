"""Whether those who are online can make a game go on. It is shown by doing so, on a copy of the table."""

import pickle
from contextlib import suppress

from spoons_api.engine.declare.refusals import Refusal
from tests.support.engine import Play, body_for

PROGRESS = {"card_drawn", "card_passed", "card_played", "card_slid", "cards_spat", "round_ended", "round_dealt"}
TRIES = 40


def waits_for_a_host(table):
    """Rule T10's steps that only a host can take."""
    is_left_to_the_host = getattr(table.options, "spoons", None) == "table" or not table.options.idle_ms
    return not table.game_on or table.paused_by == "host" or table.manual_clock or is_left_to_the_host


def must_have_a_way_on(table, online):
    can_have_a_host = table.room.host_claim_ms or any(who == "host" or table.players[who].host for who in online)
    starts_by_itself = table.match and table.room.auto_start and not table.game_on  # The key can turn that off.
    return bool(online and (starts_by_itself or (can_have_a_host and not table.match) or not waits_for_a_host(table)))


class Trial(Play):
    def __init__(self, table, now, online):
        self.take_up(pickle.loads(pickle.dumps(table)), table.now(now), [])
        self.online = sorted(online)
        self.connections.online = online
        everyone = ["host", *(player.id for player in table.players.values() if player.has_token)]
        self.gone_at = {who: self.now for who in everyone if who not in online}

    def goes_on(self):
        for attempt in range(TRIES):
            for who in self.online:
                self.act(who, is_last_resort=attempt > 5)
                if any(event.type in PROGRESS for event in self.log):
                    return True
            if self.table.manual_clock:
                self.gone_at = {who: at - 5000 for who, at in self.gone_at.items()}
            else:
                self.wait(min(1000 * 2**attempt, 20_000))
        return False

    def attempt(self, who, command, /, **args):
        with suppress(Refusal):
            self.do(who, command, **args)

    def act(self, who, is_last_resort):
        view = self.view(who)
        if who != "host":
            for move in [move for move in view["you"]["can"] if "peek" not in move][:1]:
                self.attempt(who, move, **body_for(move, view))
            self.attempt(who, "back")
            self.attempt(who, "claim_host")
            self.attempt(who, "rename", player=who, ready=True)
        if view["you"]["host"]:
            self.act_as_host(who, is_last_resort)

    def act_as_host(self, who, is_last_resort):
        can = self.you(who)["host_can"]
        for command in {"resume", "deal", "start"}.intersection(can):
            self.attempt(who, command)
        if "report" in can:
            self.attempt(who, "report", round=self.table.rounds_dealt, loser=None)
        if self.status == "finished":
            self.do(who, "rematch")
        elif self.status == "lobby" and "start" not in can:  # Too few are there, so the host invites another.
            self.do(who, "configure", room={"locked": False, "max_players": None})
            self.attempt(None, "join", name=f"Newcomer {self.table.players_joined}")
        elif is_last_resort:  # With `idle_ms: 0`, nothing else ends the wait for someone who has gone.
            for player in [one.id for one in self.table.contenders() if one.id in self.gone_at][:1]:
                self.do(who, "leave", player=player)
        if self.table.manual_clock:
            self.do(who, "clock")
