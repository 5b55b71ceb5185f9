"""How people, bots and specs meet the card game. Each face loads when it is needed."""
