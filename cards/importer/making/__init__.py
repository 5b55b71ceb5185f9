"""Builds a card from a row and from the sentences that the grammar has read in it."""
