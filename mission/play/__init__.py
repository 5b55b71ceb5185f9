"""The controller that every screen uses to play a game. It never waits for input, and never prints."""
