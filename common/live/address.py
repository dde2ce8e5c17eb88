"""Where a browser finds the stream.

A proxy serves it at `PATH`. With no proxy, the browser goes to the `live` process's own port.
"""

from dataclasses import replace

from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase

PATH = "/live/"

_direct_port: int | None = None


def send_browsers_to(port: int) -> None:
    """`serve` calls this before it starts the web processes."""
    global _direct_port
    _direct_port = port


def direct_port() -> int | None:
    return _direct_port


class PolicyMiddleware(CSPMiddleware):
    """Adds that port to the content security policy. A policy can't name an IPv6 host."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if _direct_port is None or report_only:
            return parts
        return replace(parts, update={**(parts.update or {}), "connect-src": f"*:{_direct_port}"})
