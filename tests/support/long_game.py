"""A table with a long past."""

PASSES_A_ROUND = 16


def play_to_round(api, last_round):
    """Every round is the same length, so two such tables differ only in how much came before."""
    table = api.open(3, True, options={"idle_ms": 0, "pickup": "manual"}, sandbox={"seed": 1, "clock": "manual"})
    sockets = {player: table.socket(player, views=False) for player in ("p1", "p2", "p3")}
    for number in range(1, last_round + 1):
        dealer = table.view()["round"]["dealer"]
        card = table.view(dealer)["you"]["hand"][0]
        for turn in range(PASSES_A_ROUND):
            *_, drawn, _ = _move(sockets[dealer], "draw", f"{number} {turn} draw")
            _move(sockets[dealer], "pass", f"{number} {turn} pass", card=card)
            card = drawn["events"][-1]["card"]
        if number < last_round:
            table.post("host", "rematch").ok()
            table.post("host", "start").ok()
    for socket in sockets.values():
        socket.close()
    return table


def _move(socket, move, key, **fields):
    socket.send(type=move, key=key, **fields)
    frames = socket.until("reply")
    assert frames[-1].get("result") == "ok", frames[-1]
    return frames
