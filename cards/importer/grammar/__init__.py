"""Reads printed sentences by their parts: who, when, on what condition, at what price, what, and for how long.

The parts give a pack's own fields. A key with a space in it, such as `lasts for`, is instead a mark for `placing`,
`settling` and `finishing`, which know the rest of the card, and it never reaches the pack.
"""
