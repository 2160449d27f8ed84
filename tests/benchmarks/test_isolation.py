from benchmarks.isolation import contract
from benchmarks.isolation.loads import LOADS


def test_the_isolation_run_has_a_load_for_every_route_and_frame():
    """A new one needs the worst that it permits in `benchmarks/isolation/loads/`."""
    documented = contract.routes().keys() | contract.frames().keys()
    assert {"POST ~/pass", "GET /healthz", "frame pass", "frame hello"} < documented
    assert documented - {name for load in LOADS for name in load.covers} == set()
