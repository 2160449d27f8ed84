"""Applies an event to a table. Nothing here decides anything, so a stored game always reads the same."""

from collections.abc import Callable, Mapping

from .game import AnyGame
from .messages import Event
from .table import AnyTable, Player, Sandbox, Table


def opened(event: Event) -> AnyTable:
    """The table that a `table_opened` event begins."""
    assert event.hidden is not None
    details = dict(event.hidden)
    sandbox = details.pop("sandbox")
    return Table(**details, sandbox=sandbox and Sandbox(**sandbox), time=event.at, clock_offset=event.at)


def evolve(table: AnyTable, event: Event, games: Mapping[str, AnyGame]) -> None:
    table.time = event.at
    if table.paused_by is None and event.type != "time_skipped":
        table.clock = event.at - table.clock_offset
    table.events_stored += 1
    if event.only is None:
        table.public_seq += 1
    else:
        for viewer in event.only:
            table.private_seq[viewer] = table.private_seq.get(viewer, 0) + 1

    game = games[table.game]
    of_game, of_table = game.evolvers.get(event.type), _EVOLVERS.get(event.type)
    if of_game:
        of_game(table, event)
    if of_table:
        of_table(table, event)
        table.revision += 1
    elif not of_game:
        raise ValueError(f"unknown event type {event.type!r}")

    owing = game.owing(table) if table.round and table.round.result is None else ()
    for player in table.players.values():
        if player.id not in owing:
            player.owing_since = None
        elif player.owing_since is None or player.id == event.mover:
            player.owing_since = table.clock


def _player(table: AnyTable, event: Event) -> Player:
    return table.players[event.shown["player"]]


def _player_joined(table: AnyTable, event: Event) -> None:
    table.players_joined += 1
    player = Player(event.shown["player"], event.shown["name"], event.note("kind"), event.note("level"))
    player.letters, player.token_serial = event.note("letters"), event.note("token_serial")
    table.players[player.id] = player


def _player_renamed(table: AnyTable, event: Event) -> None:
    _player(table, event).name = event.shown["name"]


def _player_left(table: AnyTable, event: Event) -> None:
    player = _player(table, event)
    if table.status == "lobby":
        del table.players[player.id]
    player.left, player.away, player.computer_since = True, False, table.clock


def _player_away(table: AnyTable, event: Event) -> None:
    player = _player(table, event)
    player.away, player.computer_since = True, table.clock


def _player_back(table: AnyTable, event: Event) -> None:
    player = _player(table, event)
    player.away, player.owing_since = False, None


def _player_out(table: AnyTable, event: Event) -> None:
    player = _player(table, event)
    player.out, player.away = True, False


def _token_replaced(table: AnyTable, event: Event) -> None:
    _player(table, event).token_serial = event.note("token_serial")


def _fumbled(table: AnyTable, event: Event) -> None:
    player = _player(table, event)
    player.fumbled_until, player.fumbled_in_round = table.clock + event.note("for_ms"), table.rounds_dealt


def _fumble_over(table: AnyTable, event: Event) -> None:
    _player(table, event).fumbled_until = None


def _table_changed(table: AnyTable, event: Event) -> None:
    table.game, table.options = event.note("game"), event.note("options")
    table.players = {player_id: table.players[player_id] for player_id in event.note("order")}


def _table_closed(table: AnyTable, event: Event) -> None:
    table.closed = True


def _restart_clock(table: AnyTable, event: Event) -> None:
    table.clock_offset = event.at - table.clock


def _set_status(table: AnyTable, event: Event, status: str) -> None:
    _restart_clock(table, event)
    table.status, table.paused_by = status, None


def _game_running(table: AnyTable, event: Event) -> None:
    _set_status(table, event, "playing")


def _game_paused(table: AnyTable, event: Event) -> None:
    table.status, table.paused_by = "paused", event.shown["by"]


def _game_over(table: AnyTable, event: Event) -> None:
    _set_status(table, event, "finished")
    table.winner, table.next_round_at = event.shown["winner"], None


def _rematch(table: AnyTable, event: Event) -> None:
    _set_status(table, event, "lobby")
    table.game_number += 1
    table.first_round = table.rounds_dealt + 1
    table.round = table.winner = table.next_round_at = None
    table.players = {
        player.id: Player(player.id, player.name, player.kind, player.level, token_serial=player.token_serial)
        for player in table.players.values()
        if not player.left
    }


def _round_dealt(table: AnyTable, event: Event) -> None:
    table.rounds_dealt, table.next_round_at = event.shown["round"], None
    table.round_start_seq = table.public_seq


def _round_ended(table: AnyTable, event: Event) -> None:
    table.current.result = event.shown["result"]
    delay = event.note("next_round_ms")
    table.next_round_at = None if delay is None else table.clock + delay


def _result_corrected(table: AnyTable, event: Event) -> None:
    if table.current.number == event.shown["round"]:
        table.current.result = event.shown["result"]
    for player_id in event.note("back_in"):
        table.players[player_id].out = False
    if event.note("reopens"):
        table.status, table.winner = "playing", None


_EVOLVERS: dict[str, Callable[[AnyTable, Event], None]] = {
    "player_joined": _player_joined,
    "player_renamed": _player_renamed,
    "player_left": _player_left,
    "player_away": _player_away,
    "player_back": _player_back,
    "player_out": _player_out,
    "token_replaced": _token_replaced,
    "fumbled": _fumbled,
    "fumble_over": _fumble_over,
    "table_changed": _table_changed,
    "table_closed": _table_closed,
    "game_started": _game_running,
    "game_paused": _game_paused,
    "game_resumed": _game_running,
    "game_over": _game_over,
    "rematch": _rematch,
    "round_dealt": _round_dealt,
    "round_ended": _round_ended,
    "result_corrected": _result_corrected,
    "time_skipped": _restart_clock,
    "clock_advanced": lambda table, event: None,
}
