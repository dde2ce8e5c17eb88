"""`freecell-site serve`: one process that prepares the site, then forks and minds the others."""
