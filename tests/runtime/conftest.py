from tests.store.conftest import cluster, open_another, running_cluster, store, store_url  # noqa: F401
