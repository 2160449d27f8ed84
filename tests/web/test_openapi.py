import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import jsonschema_rs
import pytest

from spoons_api.engine.declare.fields import members
from spoons_api.engine.declare.messages import Event, InternalEvent
from spoons_api.engine.table.commands import OpenTable
from spoons_api.games import GAMES
from spoons_api.runtime.webhook_messages import TOLD
from spoons_api.web.openapi.document import as_yaml
from tests.support import contract
from tests.support.api import Api
from tests.support.engine import COMMANDS
from tests.support.keys import KEY
from tests.support.receiver import Receiver

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,let_in"


def test_the_committed_document_is_the_one_that_the_code_generates_and_serves(api):
    committed = (contract.ROOT / "openapi.yaml").read_text()
    assert committed == as_yaml(GAMES), "run `make openapi`"
    assert api.request("GET", "/openapi.yaml").body == committed


def test_every_schema_in_it_is_valid_json_schema():
    schemas = contract.document()["components"]["schemas"]
    assert [name for name, schema in schemas.items() if not jsonschema_rs.meta.is_valid(schema)] == []


def test_every_example_is_a_body_that_its_command_takes():
    operations = {op["operationId"]: op for item in contract.document()["paths"].values() for op in item.values()}
    for kind in (OpenTable, *COMMANDS.all):
        example, in_path = kind.route.example, {"player": "p1"} if "{player}" in kind.route.path else {}
        in_path |= {"round": 1} if "{round}" in kind.route.path else {}
        in_path |= {"game_number": 1} if "{game_number}" in kind.route.path else {}
        command = COMMANDS.read("spoons", kind, example, in_path)
        assert {member.name: getattr(command, member.attribute) for member in members(kind)}.items() >= example.items()
        if example:
            body = operations[kind.route.operation_id]["requestBody"]["content"]["application/json"]
            contract.check(body["schema"]["$ref"].rpartition("/")[2], example)


def nodes_in(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from nodes_in(child)


def test_an_integer_has_64_bits_unless_its_range_fits_in_32():
    nodes = [node for node in nodes_in(contract.document()) if node.get("type") in ("integer", ["integer", "null"])]
    narrow = [node for node in nodes if node.get("format") != "int64"]
    assert len(nodes) > len(narrow) > 0
    assert [node for node in narrow if not -(2**31) <= node["minimum"] <= node["maximum"] < 2**31] == []


def test_the_key_is_taken_wherever_the_document_says_so_and_nowhere_else_at_a_table(start_server):
    api = Api(start_server(api_keys=KEY, rate_limits="off").port)
    for path, item in contract.document()["paths"].items():
        for method, operation in item.items():
            if "{id}" in path and operation["operationId"] != "openStream":
                filled = path.format(id=api.open(3).id, player="p1", round=1, game_number=1)
                body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
                is_let_in = api.request(method.upper(), filled, body, token=KEY).status not in (401, 403)
                assert is_let_in == ({"key": []} in operation["security"]), operation["operationId"]


def test_the_routes_that_belong_to_no_table_take_no_tables_token():
    paths = contract.document()["paths"]
    assert paths["/metrics"]["get"]["security"] == paths["/v1/tables"]["get"]["security"] == [{}, {"key": []}]
    assert paths["/healthz"]["get"]["security"] == [{}]


def declared_below(kind):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("spoons_api") and subclass is not InternalEvent:
            yield subclass.type
            yield from declared_below(subclass)


def test_every_event_that_the_engine_can_show_is_documented():
    documented = contract.document()["components"]["schemas"]["Event"]["discriminator"]["mapping"]
    assert set(declared_below(Event)) - {""} == set(documented)


def test_the_reference_loads_only_files_that_this_server_has(api):
    files = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', api.request("GET", "/docs").body)
    assert len(files) == 3
    assert [api.request("GET", urljoin("/docs", path)).status for path in files] == [200] * 3


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_undocumented_answer_on_any_route(start_server, tmp_path):
    server = start_server(api_keys=KEY)
    command = [Path(sys.executable).with_name("schemathesis"), "run", contract.ROOT / "openapi.yaml"]
    command += ["--url", server.url, "--checks", CHECKS, "--phases", "coverage,fuzzing", "--seed", "1"]
    command += ["--max-examples", "15", "--suppress-health-check", "all", "--generation-database", "none"]
    hooks = {
        "SCHEMATHESIS_HOOKS": "tests.web.fuzzing",
        "FUZZED_PORT": str(server.port),
        "PYTHONPATH": str(contract.ROOT),
    }
    run = subprocess.run(command, cwd=tmp_path, env=os.environ | hooks, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr
    assert int(re.search(r"Tested: (\d+)", run.stdout)[1]) == sum(map(len, contract.document()["paths"].values()))


def test_each_kind_of_webhook_is_sent_as_the_document_describes_it(start_server):
    described = contract.document()["webhooks"]["tableEvent"]["post"]
    with Receiver() as receiver:
        api = Api(start_server(**receiver.settings).port)
        table = api.open(3, True, options={"spoons": "table", "word": "X"})
        table.request("PUT", "host", "rounds/1/result", {"loser": "p1"}).ok()
        table.request("PUT", "host", "rounds/1/result", {"loser": "p2", "correct": True}).ok()
        table.post("host", "deal").ok()
        table.request("PUT", "host", "rounds/2/result", {"loser": "p3"}).ok()
        table.request("PUT", "host", "rounds/2/result", {"loser": None, "correct": True}).ok()
        table.request("DELETE", "host").ok()
        assert {payload["type"] for payload in receiver.taken_through("table_closed", table.id)} == TOLD
    schema = described["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    for delivery in receiver.deliveries:
        contract.check(schema, delivery.payload)
        signing = {name for name in delivery.headers if name.startswith("webhook-")}
        assert signing == {header["name"] for header in described["parameters"]}
