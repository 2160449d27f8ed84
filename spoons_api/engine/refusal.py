"""Every way of saying no, with its HTTP status. The codes are part of the public contract."""

STATUS_OF = {
    "bad_json": 400,
    "bad_request": 400,
    "bad_token": 401,
    "host_only": 403,
    "players_only": 403,
    "no_such_table": 404,
    "no_such_player": 404,
    "no_such_round": 404,
    "not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "not_allowed": 409,
    "table_full": 409,
    "already_started": 409,
    "name_taken": 409,
    "too_few_players": 409,
    "not_playing": 409,
    "paused": 409,
    "wrong_round": 409,
    "player_out": 409,
    "round_over": 409,
    "round_not_over": 409,
    "passing_stopped": 409,
    "hand_full": 409,
    "nothing_to_draw": 409,
    "draw_first": 409,
    "card_not_held": 409,
    "too_soon": 409,
    "spoons_covered": 409,
    "peek_not_ready": 409,
    "result_final": 409,
    "already_reported": 409,
    "does_not_fit": 409,
    "slot_empty": 409,
    "slot_taken": 409,
    "too_far_behind": 410,
    "too_large": 413,
    "invalid": 422,
    "key_reused": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "store_unavailable": 503,
    "server_full": 503,
}


class Refusal(Exception):
    """A command or request that is turned down. `detail` tells the caller what to do."""

    def __init__(
        self, code: str, detail: str, errors: dict[str, list[str]] | None = None, retry_after: int | None = None
    ) -> None:
        super().__init__(detail)
        self.status = STATUS_OF[code]
        self.code = code
        self.detail = detail
        self.errors = errors
        self.retry_after = retry_after


def invalid(field: str, message: str) -> Refusal:
    return Refusal("invalid", f"{field}: {message}", {field: [message]})
