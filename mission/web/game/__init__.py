"""A game in the browser: its page, its commands, its seats and its replay."""
