"""Each is a kind of Objective or a route rule, which a pack chooses by name."""
