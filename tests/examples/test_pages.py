"""The examples in docs/your-users.md and the message in docs/webhooks.md, as they are printed."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import contract, programs
from tests.support.api import Api, Table
from tests.support.contract import ROOT
from tests.support.league import PASSWORD, Member
from tests.support.processes import Process, free_port, until


def printed(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


class Shell(Process):
    """Runs the page's first example, with free ports in place of its own. `port` is the service's."""

    def start(self):
        programs.require("openssl")
        self.league_port = free_port()
        ports = {"8000": str(self.port), "8001": str(self.league_port)}
        script = re.sub("800[01]", lambda port: ports[port[0]], printed("your-users.md", "sh")[0])
        (self.folder / "examples").symlink_to(ROOT / "examples")
        self.env = {name: text for name, text in os.environ.items() if not name.startswith("SPOONS_")}
        self.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{self.env['PATH']}"
        self.spawn(["bash", "-ec", f"{script}env > exported; wait"], self.env)
        until(lambda: self.answers(b"GET /healthz HTTP/1.0\r\n\r\n", b"HTTP/1.0 200"), 60, "the service to start")
        until(lambda: f"Running on http://127.0.0.1:{self.league_port}" in self.output, 60, "the league to start")
        self.exported = dict(re.findall(r"^(LEAGUE_\w+)=(.*)$", (self.folder / "exported").read_text(), re.MULTILINE))
        return self


def test_every_example_on_the_page_of_your_own_users(tmp_path, monkeypatch):
    with Shell(tmp_path) as shell:
        ash, kit = Member(shell.league_port, shell.port), Member(shell.league_port, shell.port)
        for member, name in ((ash, "Ash"), (kit, "Kit")):
            member.post("/sign-up", name=name, password=PASSWORD)
        match = ash.opens("/matches", kind="Spit")
        match.tokens |= kit.opens("/matches", kind="Spit").tokens
        until(lambda: match.view()["status"] == "playing")
        assert match.post("p2", "slap", round=0, reaction_ms=312)["result"] == "late"
        match.request("DELETE", "p2", "players/p2").ok()
        assert until(lambda: ash.request("GET", "/wins").body)[0] == {"name": "Ash", "played": 1, "wins": 1}

        [line] = printed("your-users.md", "text")
        assert re.search(re.sub(r"\d{2,}", r"\\d+", re.escape(line.replace("KQZTRD", match.id))), shell.output)

        [_, make_referee] = printed("your-users.md", "sh")
        subprocess.run(make_referee, shell=True, cwd=tmp_path, env=shell.env | shell.exported, check=True)
        assert "Real spoons" in ash.request("GET", "/").body

        for name, value in shell.exported.items():
            monkeypatch.setenv(name, value)
        seating, matching, linking, receiving, refereeing = printed("your-users.md", "python")
        assert receiving in (ROOT / "examples/league/wins.py").read_text()
        exec(seating + matching + linking, names := {})
        page, token = names["link"].split("#token=")
        assert page == f"http://127.0.0.1:{shell.port}/join/{names['code']}"
        assert Table(Api(shell.port), names["code"], {}).view(token)["you"]["player"] == "p2"
        exec(refereeing, names)
        names["service"].close()


def test_the_message_on_the_page_of_webhooks_has_the_shape_of_a_real_one():
    [message] = printed("webhooks.md", "json")
    contract.check("WebhookMessage", json.loads(message))
