"""Each class here is a kind of Objective or a route rule, which a pack's card chooses by name."""
