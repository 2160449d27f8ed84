"""The manual's examples that need a browser."""

import json

from playwright.sync_api import expect

from tests.docs.pages import examples
from tests.support import node
from tests.support.api import Table
from tests.support.contract import ROOT

DEALS = [{"hands": {"p1": ["9H", "9S", "9C", "2D"]}, "stock": ["9D"]}, {"hands": {"p1": ["KH", "KS", "KC", "KD"]}}]
SANDBOX = {"seed": 1, "clock": "manual", "deals": DEALS}


def test_the_guides_first_page_plays_a_game(chromium, server, api, tmp_path):
    [example] = examples("docs/client-guide.md", "html")
    assert example.code == (ROOT / "examples/first_page.html").read_text()
    file = tmp_path / "first_page.html"
    file.write_text(example.code.replace("http://127.0.0.1:8000", server.url))

    def rig(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"sandbox": SANDBOX}))

    with chromium.new_page() as page:
        page.route("**/v1/tables", rig)
        with page.expect_response("**/v1/tables") as response:
            page.goto(file.as_uri())
        opened = response.value.json()
        table = Table(api, opened["table"]["id"], {"host": opened["host_token"]})
        expect(page.get_by_role("button", name="Grab")).to_be_disabled()
        for name in ("Draw", "2D", "Grab"):
            page.get_by_role("button", name=name).click()
        expect(page.get_by_text("Spoons left: 1")).to_be_visible()
        table.advance(5000)
        expect(page.get_by_role("button", name="KH")).to_be_visible()
        page.get_by_role("button", name="Grab").click()
        expect(page.get_by_text("Ash won")).to_be_visible()


def test_the_react_hand_passes_a_card(chromium, server, api, tmp_path):
    [example] = examples("docs/javascript.md", "tsx")
    table = api.dealt("9H 9S 9C 2D", "3H 4H 5H 6H", "3S 4S 5S 6S", stock="KD")
    table.post("p1", "draw").ok()
    properties = json.dumps({"server": server.url, "table": table.id, "token": table.tokens["p1"]})
    project = tmp_path / "project"
    project.mkdir()
    node.install_client(project)
    (tmp_path / "node_modules").symlink_to(node.modules())
    (project / "index.html").write_text('<main></main><script type="module" src="./hand.tsx"></script>')
    (project / "hand.tsx").write_text(f"""{example.code}
        import {{ createRoot }} from 'react-dom/client';
        createRoot(document.querySelector('main')!).render(<Hand {{...{properties}}} />);
    """)
    node.tool("vite", "build", "--base", "/app/", cwd=project)
    with chromium.new_page() as page:
        page.route(
            "**/app/**", lambda route: route.fulfill(path=project / "dist" / route.request.url.split("/app/")[1])
        )
        page.goto(f"{server.url}/app/index.html")
        page.get_by_role("button", name="2D").click()
        expect(page.get_by_role("button")).to_have_text(["9H", "9S", "9C", "KD"])
