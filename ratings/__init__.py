"""Championship ranks and the club rating."""
