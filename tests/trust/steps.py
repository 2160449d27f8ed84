"""What the stories on real servers have in common."""

import uuid

from tests.support.api import Table
from tests.support.processes import until


def listening(table, who=None, **hello):
    socket = table.socket(who, **hello)
    socket.next("snapshot")
    return socket


def frames_so_far(socket):
    socket.send(type="marker")  # Its refusal comes after all that was sent before.
    return socket.until("reply")[:-1]


def change_room(table, **room):
    return table.request("PATCH", "host", body={"room": room})


def change(table, player, by=None, **body):
    return table.request("PATCH", by or player, f"players/{player}", body)


def remove(table, player, by=None):
    table.request("DELETE", by or player, f"players/{player}").ok()


def lose(table, *players):
    """Each in turn takes a letter for a false grab."""
    for player in players:
        if (round_ := table.view("host")["round"])["result"]:
            round_ = table.post("host", "deal", round=round_["number"] + 1)["table"]["round"]
        table.post(player, "grab", round=round_["number"]).ok()


def having(table, flag, who=None):
    return [player["id"] for player in table.view(who)["players"] if player[flag]]


def wait_until_offline(table, *players):
    def are_offline():
        presence = table.get(None, "presence")["players"]
        return not any(presence[player]["online"] for player in players)

    until(are_offline)


def once_accepted(call, refusal):
    """Repeats a call that is refused until someone has been offline for long enough."""

    def attempt():
        answer = call()
        assert answer.status < 300 or answer.problem == (409, refusal)
        return answer.status < 300 and answer

    return until(attempt, 40)


class Strangers:
    """Callers who ask for one kind of match, in a pool of their own."""

    def __init__(self, **wish):
        self.wish, self.tokens = wish | {"pool": str(uuid.uuid4())}, {}

    def ask(self, api, name, token=None, **body):
        seated = api.request("POST", "/v1/matches", {"name": name, **self.wish, **body}, token)
        self.tokens[seated["player"]] = seated["token"]
        return Table(api, seated["table"]["id"], self.tokens)
