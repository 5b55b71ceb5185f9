"""Reads printed sentences by their parts: who, when, on what condition, at what price, what, and for how long.

`sentences.read_line` takes a line and a kind of card, and returns the typed parts that `parts` defines.
`cards.importer.making` then reads those together with the rest of the card.
"""
