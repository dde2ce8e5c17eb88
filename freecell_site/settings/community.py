"""Comments."""

from freecell_site.settings import env

# Off hides every comment and takes no new one. Nothing is deleted.
FREECELL_COMMENTS = env.flag("FREECELL_COMMENTS", True)
# For so long after signing up, a player can post no link, and fewer comments.
FREECELL_NEW_ACCOUNT_HOURS = env.integer("FREECELL_NEW_ACCOUNT_HOURS", 48, most=8760)
