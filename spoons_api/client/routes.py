"""A method for each route except the moves. Generated from openapi.yaml by `make generated`."""

import typing

from . import types
from .transport import Call, segment

# fmt: off


class Routes:
    def __init__(self, call: Call) -> None:
        self._call = call

    def open_table(self, /, **body: typing.Unpack[types.OpenTable]) -> types.Opened:
        """Open a table.

        `POST /v1/tables`
        """
        answer: types.Opened = self._call("POST", "/v1/tables", body=body)
        return answer

    def list_tables(
        self,
        /,
        *,
        game: typing.Literal["spoons", "spit"] | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> types.TableList:
        """List the tables that anyone can join now.

        `GET /v1/tables`
        """
        answer: types.TableList = self._call(
            "GET",
            "/v1/tables",
            query={"game": game, "limit": limit, "cursor": cursor},
        )
        return answer

    def find_match(self, /, **body: typing.Unpack[types.FindMatch]) -> types.Matched:
        """Get a seat at a table with strangers who want the same game.

        `POST /v1/matches`
        """
        answer: types.Matched = self._call("POST", "/v1/matches", body=body)
        return answer

    def get_table(self, id: str, /) -> types.View:
        """Read the table, as the caller may see it.

        `GET /v1/tables/{id}`
        """
        answer: types.View = self._call("GET", f"/v1/tables/{segment(id)}")
        return answer

    def change_table(self, id: str, /, **body: typing.Unpack[types.ChangeTable]) -> types.Outcome:
        """Change the room settings, reorder the seats or, in the lobby, change the game and its options.

        `PATCH /v1/tables/{id}`
        """
        answer: types.Outcome = self._call("PATCH", f"/v1/tables/{segment(id)}", body=body)
        return answer

    def close_table(self, id: str, /) -> None:
        """Close the table for good.

        `DELETE /v1/tables/{id}`
        """
        self._call("DELETE", f"/v1/tables/{segment(id)}")

    def get_hand(self, id: str, /) -> types.You:
        """Read only `you`, the caller's own part of the view.

        `GET /v1/tables/{id}/hand`
        """
        answer: types.You = self._call("GET", f"/v1/tables/{segment(id)}/hand")
        return answer

    def get_events(
        self,
        id: str,
        /,
        *,
        after: int | None = None,
        wait: float | None = None,
        presence: bool | None = None,
    ) -> types.EventPage:
        """Wait for events (long poll).

        `GET /v1/tables/{id}/events`
        """
        answer: types.EventPage = self._call(
            "GET",
            f"/v1/tables/{segment(id)}/events",
            query={"after": after, "wait": wait, "presence": presence},
        )
        return answer

    def get_presence(self, id: str, /) -> types.Presence:
        """Read who is connected.

        `GET /v1/tables/{id}/presence`
        """
        answer: types.Presence = self._call("GET", f"/v1/tables/{segment(id)}/presence")
        return answer

    def get_qr_code(self, id: str, /) -> str:
        """The table's `join_url` as a QR code.

        `GET /v1/tables/{id}/qr.svg`
        """
        answer: str = self._call("GET", f"/v1/tables/{segment(id)}/qr.svg", text=True)
        return answer

    def get_scorecard(self, id: str, /, *, game: int | None = None) -> types.Scorecard:
        """Read the scorecard.

        `GET /v1/tables/{id}/scorecard`
        """
        answer: types.Scorecard = self._call("GET", f"/v1/tables/{segment(id)}/scorecard", query={"game": game})
        return answer

    def print_scorecard(self, id: str, /, *, game: int | None = None) -> str:
        """The scorecard, for printing.

        `GET /v1/tables/{id}/scorecard.html`
        """
        answer: str = self._call("GET", f"/v1/tables/{segment(id)}/scorecard.html", query={"game": game}, text=True)
        return answer

    def export_scorecard(
        self,
        id: str,
        /,
        *,
        game: int | None = None,
        separator: typing.Literal[",", ";"] | None = None,
    ) -> str:
        """The scorecard, for a spreadsheet.

        `GET /v1/tables/{id}/scorecard.csv`
        """
        answer: str = self._call(
            "GET",
            f"/v1/tables/{segment(id)}/scorecard.csv",
            query={"game": game, "separator": separator},
            text=True,
        )
        return answer

    def get_standings(self, id: str, /) -> types.Standings:
        """Read the standings over the table's finished games.

        `GET /v1/tables/{id}/standings`
        """
        answer: types.Standings = self._call("GET", f"/v1/tables/{segment(id)}/standings")
        return answer

    def print_standings(self, id: str, /) -> str:
        """The standings, for printing.

        `GET /v1/tables/{id}/standings.html`
        """
        answer: str = self._call("GET", f"/v1/tables/{segment(id)}/standings.html", text=True)
        return answer

    def export_standings(self, id: str, /, *, separator: typing.Literal[",", ";"] | None = None) -> str:
        """The standings, for a spreadsheet.

        `GET /v1/tables/{id}/standings.csv`
        """
        answer: str = self._call(
            "GET",
            f"/v1/tables/{segment(id)}/standings.csv",
            query={"separator": separator},
            text=True,
        )
        return answer

    def get_round(self, id: str, round: int, /) -> types.Replay:
        """Replay a finished round, with every card shown.

        `GET /v1/tables/{id}/rounds/{round}`
        """
        answer: types.Replay = self._call("GET", f"/v1/tables/{segment(id)}/rounds/{segment(round)}")
        return answer

    def get_steps(self, id: str, round: int, /, *, from_: int | None = None) -> types.StepPage:
        """Step through a finished round, with the state after each event.

        `GET /v1/tables/{id}/rounds/{round}/steps`
        """
        answer: types.StepPage = self._call(
            "GET",
            f"/v1/tables/{segment(id)}/rounds/{segment(round)}/steps",
            query={"from": from_},
        )
        return answer

    def add_player(self, id: str, /, **body: typing.Unpack[types.AddPlayer]) -> types.Seated:
        """Join a table, or rejoin with the token that you left with. A host can also seat a computer or a guest.

        `POST /v1/tables/{id}/players`
        """
        answer: types.Seated = self._call("POST", f"/v1/tables/{segment(id)}/players", body=body)
        return answer

    def rename_player(self, id: str, player: str, /, **body: typing.Unpack[types.RenamePlayer]) -> types.Outcome:
        """Rename a player, or change whether they are ready, sitting out or a host.

        `PATCH /v1/tables/{id}/players/{player}`
        """
        answer: types.Outcome = self._call("PATCH", f"/v1/tables/{segment(id)}/players/{segment(player)}", body=body)
        return answer

    def remove_player(self, id: str, player: str, /) -> None:
        """Leave, or remove a player.

        `DELETE /v1/tables/{id}/players/{player}`
        """
        self._call("DELETE", f"/v1/tables/{segment(id)}/players/{segment(player)}")

    def return_player(self, id: str, player: str, /, **body: typing.Unpack[types.ReturnPlayer]) -> types.Returned:
        """Bring back someone who left. During a game, this works only with real spoons.

        `POST /v1/tables/{id}/players/{player}/return`
        """
        answer: types.Returned = self._call(
            "POST",
            f"/v1/tables/{segment(id)}/players/{segment(player)}/return",
            body=body,
        )
        return answer

    def say(self, id: str, /, **body: typing.Unpack[types.Say]) -> types.Outcome:
        """Say something to the table.

        `POST /v1/tables/{id}/say`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/say", body=body)
        return answer

    def replace_host_token(self, id: str, /) -> types.HostToken:
        """Get a new host token, revoke the old one, and take the host's role from every player.

        `POST /v1/tables/{id}/host/token`
        """
        answer: types.HostToken = self._call("POST", f"/v1/tables/{segment(id)}/host/token")
        return answer

    def offer_transfer(self, id: str, /, **body: typing.Unpack[types.OfferTransfer]) -> types.TransferCode:
        """Get a code that moves a seat, or the host's role, to another device.

        `POST /v1/tables/{id}/transfers`
        """
        answer: types.TransferCode = self._call("POST", f"/v1/tables/{segment(id)}/transfers", body=body)
        return answer

    def redeem_transfer(self, id: str, /, **body: typing.Unpack[types.RedeemTransfer]) -> types.Redeemed:
        """Use a transfer's code to take over a seat, or to get the host token.

        `POST /v1/tables/{id}/transfers/redeem`
        """
        answer: types.Redeemed = self._call("POST", f"/v1/tables/{segment(id)}/transfers/redeem", body=body)
        return answer

    def start_game(self, id: str, /, **body: typing.Unpack[types.StartGame]) -> types.Outcome:
        """Start the game.

        `POST /v1/tables/{id}/start`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/start", body=body)
        return answer

    def deal_round(self, id: str, /, **body: typing.Unpack[types.DealRound]) -> types.Outcome:
        """Deal the next round now.

        `POST /v1/tables/{id}/deal`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/deal", body=body)
        return answer

    def pause_game(self, id: str, /) -> types.Outcome:
        """Pause the game. At a table that has ever been listed publicly, the pause waits for the round to end.

        `POST /v1/tables/{id}/pause`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/pause")
        return answer

    def resume_game(self, id: str, /) -> types.Outcome:
        """Resume the game.

        `POST /v1/tables/{id}/resume`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/resume")
        return answer

    def rematch(self, id: str, /, **body: typing.Unpack[types.PlayAgain]) -> types.Outcome:
        """Go back to the lobby with the same players.

        `POST /v1/tables/{id}/rematch`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/rematch", body=body)
        return answer

    def claim_host(self, id: str, /) -> types.HostToken:
        """Become a host, when every host is offline.

        `POST /v1/tables/{id}/host/claim`
        """
        answer: types.HostToken = self._call("POST", f"/v1/tables/{segment(id)}/host/claim")
        return answer

    def set_winner(self, id: str, game_number: int, /, **body: typing.Unpack[types.SetWinner]) -> types.Outcome:
        """Correct the winner of an earlier game that was played with real spoons.

        `PUT /v1/tables/{id}/games/{game_number}/winner`
        """
        answer: types.Outcome = self._call(
            "PUT",
            f"/v1/tables/{segment(id)}/games/{segment(game_number)}/winner",
            body=body,
        )
        return answer

    def advance_clock(self, id: str, /, **body: typing.Unpack[types.AdvanceClock]) -> types.Outcome:
        """Move a sandbox table's manual clock.

        `POST /v1/tables/{id}/clock`
        """
        answer: types.Outcome = self._call("POST", f"/v1/tables/{segment(id)}/clock", body=body)
        return answer

    def report_result(self, id: str, round: int, /, **body: typing.Unpack[types.Report]) -> types.Outcome:
        """Report or correct how a round with real spoons ended.

        `PUT /v1/tables/{id}/rounds/{round}/result`
        """
        answer: types.Outcome = self._call("PUT", f"/v1/tables/{segment(id)}/rounds/{segment(round)}/result", body=body)
        return answer

    def list_all_tables(
        self,
        /,
        *,
        game: typing.Literal["spoons", "spit"] | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        status: typing.Literal["lobby", "playing", "paused", "finished"] | None = None,
    ) -> types.TableList:
        """List every table.

        `GET /v1/admin/tables`
        """
        answer: types.TableList = self._call(
            "GET",
            "/v1/admin/tables",
            query={"game": game, "limit": limit, "cursor": cursor, "status": status},
        )
        return answer

    def close_any_table(self, id: str, /) -> None:
        """Close any table for good.

        `DELETE /v1/admin/tables/{id}`
        """
        self._call("DELETE", f"/v1/admin/tables/{segment(id)}")

    def get_health(self, /) -> types.Health:
        """Whether the process answers.

        `GET /healthz`
        """
        answer: types.Health = self._call("GET", "/healthz")
        return answer

    def get_readiness(self, /) -> types.Health:
        """Whether the store takes writes.

        `GET /readyz`
        """
        answer: types.Health = self._call("GET", "/readyz")
        return answer

    def get_metrics(self, /) -> str:
        """Prometheus metrics, for callers on loopback or with the operator's key.

        `GET /metrics`
        """
        answer: str = self._call("GET", "/metrics", text=True)
        return answer
