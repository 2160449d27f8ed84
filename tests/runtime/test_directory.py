"""What real servers put in the store's index."""

import json
from contextlib import closing

from spoons_api.store import open_store
from tests.support.api import Api
from tests.support.processes import until
from tests.support.redis_groups import ask


def summaries(store, name):
    return [json.loads(body) for body in store.index.page(name, 100).bodies]


def test_a_listing_follows_its_table_whichever_node_changes_it(start_server, redis_server):
    one, other = (Api(start_server(store=redis_server.url).port) for _ in range(2))
    table = one.open(2, room={"listed": True, "title": "Open", "max_players": 4})

    def change(api, **room):
        table.via(api).request("PATCH", "host", body={"room": room}).ok()

    with closing(open_store(redis_server.url)) as store:

        def assert_listed(name, *expected):
            until(lambda: [(each["title"], each["players"]) for each in summaries(store, name)] == list(expected))

        assert_listed("spoons:joinable", ("Open", 2))
        change(other, locked=True)
        assert_listed("spoons:joinable")
        change(one, locked=False)  # Back to the very listing that this node wrote last.
        assert_listed("spoons:joinable", ("Open", 2))
        table.join("Third")
        table.post("host", "start").ok()
        assert_listed("*:playing", ("Open", 3))
        assert summaries(store, "*:joinable") == summaries(store, "*:lobby") == summaries(store, "spit:*") == []
        table.request("DELETE", "host").ok()
        assert_listed("*:*")


def test_a_listing_is_written_only_when_the_summary_changes(start_server, redis_server):
    api = Api(start_server(store=redis_server.url).port)
    table = api.open(bots=["expert"] * 3, start=True, sandbox={"seed": 1, "clock": "manual"})

    def stored():  # It begins with the position of the entry that brought it.
        return ask(redis_server, "HGET", f"spoons:{{{table.id}}}:meta", "listing")

    before = stored()
    until(lambda: table.advance(10_000)["round"]["number"] > 2)
    assert stored() == before
    table.post("host", "pause").ok()
    assert '"paused"' in stored()
