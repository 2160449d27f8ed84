"""Where tables' logs are kept."""

from .base import Store, StoreError


def open_store(url: str, durable: bool = True, replicas: int | None = None) -> Store:
    """`durable` is for SQLite, and `replicas` for Redis, which is not contacted until it is needed."""
    if url.startswith("sqlite:///"):
        from .sqlite.store import SqliteStore

        return SqliteStore(url.removeprefix("sqlite:///"), durable)
    try:
        from .redis.store import RedisStore
    except ImportError as error:
        raise StoreError("a Redis store needs the redis extra: pip install 'spoons-api[redis]'") from error
    return RedisStore(url, replicas or 0)
