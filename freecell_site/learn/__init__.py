"""The pages that teach the game and the site."""
