"""Reads printed sentences by their parts: who, when, on what condition, at what price, what, and for how long."""
