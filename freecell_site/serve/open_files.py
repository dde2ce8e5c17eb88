"""The limit on open files, which is also the limit on a web process's connections."""

import resource

WANTED = 8192
MOST_CONNECTIONS = 2048
MOST_STREAMS = 20_000
_SPARE = 100


def raise_limit(wanted: int = WANTED) -> None:
    """The usual soft limit is 1,024, and any process may raise its own as far as the hard one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def connections_allowed() -> int:
    """For each web process. Half of the limit is left for the files that its requests open."""
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return MOST_CONNECTIONS if soft == resource.RLIM_INFINITY else min(MOST_CONNECTIONS, soft // 2)


def streams_allowed() -> int:
    """For the `live` process, whose limit this raises further."""
    raise_limit(MOST_STREAMS + _SPARE)
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return MOST_STREAMS if soft == resource.RLIM_INFINITY else min(MOST_STREAMS, soft - _SPARE)
