"""Reads printed sentences by their parts: who, when, on what condition, at what price, what, and for how long.

The result is a dict of a pack's own fields. A key with a space in it, such as `lasts for`, is a mark instead:
`cards.importer.making` reads it together with the rest of the card, and it never reaches the pack.
"""
