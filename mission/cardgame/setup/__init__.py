"""From scenarios, teams and packs to a set-up."""
