"""The `live` role: a small ASGI process that holds one stream for each open page."""
