"""A Redis cache that the site can do without."""

import logging
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from freecell_site.support.breaker import Breaker

logger = logging.getLogger(__name__)
# Django makes a cache object for each thread; they learn of a failure together.
_breaker = Breaker()


def _forgiving(name: str) -> Any:
    def method(self: "ForgivingRedisCache", *arguments: Any, **options: Any) -> Any:
        if _breaker.allows():
            try:
                answer = getattr(RedisCache, name)(self, *arguments, **options)
            except RedisError as error:
                if _breaker.failed():
                    logger.warning("Redis is down, so each process keeps its own cache: %s", error)
            else:
                if _breaker.worked():
                    logger.info("Redis is back as the cache.")
                    self.stand_in.clear()
                return answer
        return getattr(self.stand_in, name)(*arguments, **options)

    return method


class ForgivingRedisCache(RedisCache):
    """While Redis is out, the process's own memory stands in, as on a site that has no Redis."""

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, params)
        self.stand_in = LocMemCache("redis-stand-in", {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _forgiving("add")
    clear = _forgiving("clear")
    delete = _forgiving("delete")
    delete_many = _forgiving("delete_many")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")
