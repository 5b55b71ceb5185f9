"""How large a feature file may be. Each limit is checked before the work that it bounds."""

MOST_BYTES = 2 * 2**20
MOST_LINES = 20_000
MOST_CELLS = 100_000
MOST_SCENARIOS = 5_000  # Each row of Examples is one.
LONGEST_STEP = 4_000
LONGEST_CELL = 20_000
MOST_EXPANDED = 20 * 2**20  # Characters, with each Background and each row of Examples written out.
