"""Teams and leagues, comments, seasons, and the feed of the players whom one follows."""
