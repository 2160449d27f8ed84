import sys
import time

import pytest

from tests.support.api import Api
from tests.support.observing import metric, worker_ids
from tests.support.processes import until


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_worker_is_replaced_once_a_crowd_has_gone_but_never_under_a_listener(start_server):
    server = start_server(renew_after_tables=3, linger_seconds=1)
    api, first = Api(server.port), worker_ids(server)
    watched = api.open(1)
    socket = watched.socket("p1")
    socket.next("snapshot")
    abandoned = [api.open(1) for _ in range(3)]
    until(lambda: metric(api, "spoons_tables") == 1, what="the abandoned tables to leave memory")
    time.sleep(0.2)  # The worker asks itself every 50 ms whether it should restart.
    assert socket.move("back")["result"] == "ok"
    assert worker_ids(server) == first

    socket.close()
    until(lambda: worker_ids(server) not in (first, []), what="a new worker")
    assert [table.view("p1")["seq"] for table in (watched, *abandoned)] == [1] * 4
