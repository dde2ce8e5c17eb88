"""Whatever changes a team, a comment or a season."""
