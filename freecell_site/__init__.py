"""Championship FreeCell: settings, routes, the Celery app and the launcher."""
