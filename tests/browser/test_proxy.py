"""The whole service under a path of someone else's site."""

from playwright.sync_api import expect

from tests.support import programs
from tests.support.processes import Process, until

SITE = """
server {
    listen 127.0.0.1:%d;
    location / { return 404; }
    location /spoons/ {
        proxy_pass http://127.0.0.1:%d/;
        proxy_http_version 1.1;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
        proxy_set_header Host $http_host;
        proxy_set_header X-Forwarded-Prefix /spoons;
    }
}"""


class Site(Process):
    def __init__(self, folder, server):
        super().__init__(folder)
        self.url = f"http://127.0.0.1:{self.port}/spoons"
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        (folder / "nginx.conf").write_text(
            f"{main} http {{ access_log off; {paths} {SITE % (self.port, server.port)} }}"
        )

    def start(self):
        self.spawn([programs.require("nginx"), "-e", "stderr", "-c", self.folder / "nginx.conf"])
        until(lambda: self.answers(b"GET / HTTP/1.0\r\n\r\n", b"HTTP/1.1 404"))
        return self


def test_a_party_and_the_reference_work_under_a_prefix(devices, start_server, tmp_path):
    with Site(tmp_path / "nginx", start_server(trusted_proxies=1)) as devices.server:
        host = devices.phone()
        host.tap("Host a party")
        expect(host.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
        join_url = f"http://{host.find('.address').inner_text()}"
        assert join_url.startswith(f"{devices.server.url}/join/")

        guest = host.new_tab(join_url.removeprefix(devices.server.url))
        guest.field("Your name").fill("Ash")
        guest.tap("Join")
        for players in (2, 3):
            host.sees(f"{players - 1} player")
            host.tap("Add computer")
        host.tap("Start the game")
        guest.sees("Round 1")
        guest.page.reload()
        guest.tap("Menu", "Front page")
        guest.page.get_by_role("link", name="Build on the API").click()
        expect(guest.page.get_by_text("Open a table", exact=True)).to_be_visible()
        devices.close()
