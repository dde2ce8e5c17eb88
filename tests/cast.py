"""Making players, and making them act at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth import get_user_model
from django.db import connection

PASSWORD = "a long test password"


def make_player(name, **fields):
    return get_user_model().objects.create_user(name, password=PASSWORD, **fields)


def together(actions):
    """Run the callables at once, each on its own connection. Needs `transactional_db`."""
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
