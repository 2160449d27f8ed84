"""examples/league as a process of its own, and its members' apps."""

import http.client
import json
import os
import subprocess
import sys
from urllib.parse import urlencode

from .api import Answer, Api, Table
from .contract import ROOT
from .keys import KEY
from .processes import Process, until
from .receiver import SECRET

FLASK = (sys.executable, "-m", "flask", "--app", "examples.league")
PASSWORD = "correct horse"


class League(Process):
    """Give `settings` to the service, and set `service` before the league starts."""

    def __init__(self, folder):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"api_keys": KEY, "webhook_url": f"{self.url}/webhook", "webhook_secret": SECRET}
        self.service = None

    @property
    def env(self):
        own = {"LEAGUE_KEY": KEY, "LEAGUE_WEBHOOK_SECRET": SECRET, "LEAGUE_SERVICE_URL": self.service.url}
        return os.environ | own | {"PYTHONPATH": str(ROOT)}

    def start(self):
        self.spawn([*FLASK, "run", "--port", str(self.port)], self.env)
        until(lambda: self.answers(b"GET /wins HTTP/1.0\r\n\r\n", b"HTTP/1.1 200"), 60, "the league to start")
        return self

    def sign_up(self, name):
        member = Member(self.port, self.service.port)
        assert member.post("/sign-up", name=name, password=PASSWORD).status == 303
        return member

    def make_referee(self, name):
        subprocess.run([*FLASK, "referee", name], cwd=self.folder, env=self.env, check=True)

    def wins(self):
        """Each member's games and wins."""
        rows = Member(self.port).request("GET", "/wins").body
        return {row["name"]: (row["played"], row["wins"]) for row in rows}


class Member:
    """An app that keeps the league's cookie, asks for JSON and follows no redirect."""

    def __init__(self, port, service_port=None):
        self.port, self.api, self.cookie = port, Api(service_port), ""

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=45)
        try:
            connection.request(
                method, path, body, {"Accept": "application/json", "Cookie": self.cookie} | (headers or {})
            )
            response = connection.getresponse()
            data = response.read().decode()
        finally:
            connection.close()
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        is_json = response.headers.get_content_type() == "application/json"
        return Answer(response.status, response.headers, json.loads(data) if is_json else data)

    def post(self, path, **form):
        return self.request("POST", path, urlencode(form), {"Content-Type": "application/x-www-form-urlencoded"})

    def opens(self, path, **form):
        """The table at which this request seats the member."""
        seat = self.post(path, **form)
        return Table(self.api, seat["table"], {seat["player"]: seat["token"]})

    def sits(self, table):
        seat = self.post(f"/tables/{table.id}/seat")
        table.tokens[seat["player"]] = seat["token"]
        return seat["player"]

    def hosts(self, path, **form):
        """The table whose controls this request gives a referee, by a link that the web client would redeem."""
        page, _, code = self.post(path, **form).headers["Location"].partition("#move=")
        table = Table(self.api, page.rpartition("/")[2], {})
        table.tokens["host"] = table.post(None, "transfers/redeem", code=code)["host_token"]
        return table
