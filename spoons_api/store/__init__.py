"""Where tables' logs are kept."""

from .base import Store


def open_store(url: str, durable: bool = True, replicas: int | None = None) -> Store:
    """`durable` is for SQLite, and `replicas` for Redis, which is not contacted until it is needed."""
    if url.startswith("sqlite:///"):
        from .sqlite.store import SqliteStore

        return SqliteStore(url.removeprefix("sqlite:///"), durable)
    from .redis.store import RedisStore

    return RedisStore(url, replicas or 0)
