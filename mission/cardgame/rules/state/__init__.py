"""A mission as plain data: its set-up, its state, and the events of its log."""
