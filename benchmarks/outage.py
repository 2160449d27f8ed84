"""A real 60 s outage of each kind, in the middle of a race between a person and a computer."""

import signal
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.api import Api
from tests.support.outage import race_through
from tests.support.processes import Redis, Server

SECONDS = 60


def killed(process):
    process.kill()
    time.sleep(SECONDS)
    process.start()


def frozen(process):
    process.signal(signal.SIGSTOP)
    time.sleep(SECONDS)
    process.signal(signal.SIGCONT)


def of_the_server(fault):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        return race_through(Api(server.port), lambda: fault(server))


def of_redis(fault):
    with tempfile.TemporaryDirectory() as folder, Redis(folder) as redis, Server(folder, store=redis.url) as server:
        return race_through(Api(server.port), lambda: fault(redis))


def main():
    with ThreadPoolExecutor(4) as pool:
        runs = {
            f"{name} {fault.__name__}": pool.submit(run, fault)
            for name, run in (("the server", of_the_server), ("Redis", of_redis))
            for fault in (killed, frozen)
        }
    for name, run in runs.items():
        press = run.result()["grabs"][1]
        print(f"{name} for {SECONDS} s: nobody is away, and {press['player']} took the last spoon at {press['ms']} ms")


if __name__ == "__main__":
    main()
