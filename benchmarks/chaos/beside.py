"""Holds what is stored beside the logs against them: the webhooks that were delivered, and the list of tables."""

import json
import time

from spoons_api.engine.declare.logged import show
from spoons_api.runtime.webhook_messages import TOLD
from tests.support.logs import events_of, replayed

PATIENCE_SECONDS = 40
"""A dead node's deliveries wait for their leases to end."""


def faults(store, receiver, logs):
    """Waits until nothing is wrong, or it is clear that something will stay so."""
    tables = {table_id: replayed(events_of(log)) for table_id, log in logs.items()}
    due = {id_: [e for e in show(events_of(log), None, 0) if e["type"] in TOLD] for id_, log in logs.items()}
    give_up = time.monotonic() + PATIENCE_SECONDS
    while (found := [*_webhooks(receiver, due), *_listings(store, tables)]) and time.monotonic() < give_up:
        time.sleep(0.5)
    return found


def _webhooks(receiver, due):
    first_deliveries = {one.id: one.payload["data"] for one in list(receiver.deliveries)}.values()
    for table_id, events in due.items():
        told = [data["event"] for data in first_deliveries if data["table"] == table_id]
        if told != events:
            yield f"{table_id}: webhooks told of {[e['seq'] for e in told]}, and not {[e['seq'] for e in events]}"


def _listings(store, tables):
    summaries = map(json.loads, store.index.page("*:*", len(tables) + 1).bodies)
    listed = {summary["id"]: summary["status"] for summary in summaries}
    for table_id in listed.keys() | tables.keys():
        status = tables[table_id].status if table_id in tables else None
        if listed.get(table_id) != status:
            yield f"{table_id} is listed as {listed.get(table_id)}, and is {status}"
