"""Where tables' logs are kept."""

from .base import Store, StoreError


def open_store(url: str, durable: bool = False) -> Store:
    if url.startswith("sqlite:///"):
        from .sqlite import SqliteStore

        return SqliteStore(url.removeprefix("sqlite:///"), durable)
    try:
        from .redis import RedisStore
    except ImportError as error:
        raise StoreError("a Redis store needs the redis extra: pip install 'spoons-api[redis]'") from error
    return RedisStore(url)
