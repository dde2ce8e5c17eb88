"""This app's answers to `freecell_site.support.hooks`."""

from moderation import roles


def prepare_site() -> None:
    roles.set_up_group()
