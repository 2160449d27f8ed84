"""The worst that we know of for each route and frame. A new route needs a load here: a test holds that."""

from .. import contract
from . import connections, hosting, moves, opening, oversized, reading, school

LOADS = [*reading.LOADS, *connections.LOADS, *moves.LOADS, *hosting.LOADS, *school.LOADS, *opening.LOADS]


def all_loads():
    documented = contract.routes() | contract.frames()
    return [oversized.load_for(name, schema) for name, schema in documented.items() if schema] + LOADS
