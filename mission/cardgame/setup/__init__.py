"""Makes a game's set-up from scenarios, teams and packs."""
