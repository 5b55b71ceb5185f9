"""Building a team: by hand, from a squad list, automatically or by a search."""
