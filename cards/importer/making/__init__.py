"""From a row, and the sentences that the grammar has read in it, to a card."""
