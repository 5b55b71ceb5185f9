"""From typed words to moves."""
