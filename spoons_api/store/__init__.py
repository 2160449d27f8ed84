"""Storage for tables' logs, in SQLite or Redis."""

from .base import Store


def open_store(url: str, durable: bool = True, replicas: int | None = None) -> Store:
    """Opens the store that the URL names. `replicas` applies only to Redis, which is not contacted until first use."""
    if url.startswith("sqlite:///"):
        from .sqlite.store import SqliteStore

        return SqliteStore(url.removeprefix("sqlite:///"), durable)
    from .redis.store import RedisStore

    return RedisStore(url, durable, replicas)
