"""Where tables' logs are kept."""

from .base import Store


def open_store(url: str, durable: bool = True, replicas: int | None = None) -> Store:
    """Opens the store that the URL names. Redis is not contacted until it is needed, and only it has `replicas`."""
    if url.startswith("sqlite:///"):
        from .sqlite.store import SqliteStore

        return SqliteStore(url.removeprefix("sqlite:///"), durable)
    from .redis.store import RedisStore

    return RedisStore(url, durable, replicas)
