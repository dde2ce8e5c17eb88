"""How a lower app reaches the higher ones: it defines an interface, and they register with it.

Each app subclasses the interfaces that concern it in its `hooks` module, and registers an instance
in its `AppConfig.ready`. Iterating over a registry goes in the order of `INSTALLED_APPS`.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Generic, TypeVar

Interface = TypeVar("Interface")


class Registry(Generic[Interface]):
    def __init__(self, interface: Callable[[], Interface]) -> None:
        self._interface = interface
        self._registered: dict[type, Interface] = {}

    def register(self, implementation: Interface) -> None:
        """Refuses a public name that the interface lacks, since nothing would ever call it."""
        names = {name for name in dir(implementation) if not name.startswith("_")}
        known = {*dir(self._interface), *getattr(self._interface, "__annotations__", ())}
        if unknown := names - known:
            raise TypeError(f"{self._interface.__name__} has no {min(unknown)!r} to override.")
        self._registered[type(implementation)] = implementation

    def unregister(self, implementation: Interface) -> None:
        del self._registered[type(implementation)]

    def __iter__(self) -> Iterator[Interface]:
        return iter(self._registered.values())


class Maintenance:
    """What an app needs done to keep running."""

    def prepare_site(self) -> None:
        """The site is starting, and is migrated. It must be harmless when repeated."""

    def pending_work(self) -> dict[str, datetime | None]:
        """For each kind of background work, when its oldest item fell due. For `/healthz`."""
        return {}

    def prune(self, now: datetime) -> None:
        """Delete expired rows."""

    def rebuild(self, *, write: bool) -> Iterator[str]:
        """Work out again what it derives from a ledger, and yield each difference."""
        return iter(())


maintenance = Registry(Maintenance)
