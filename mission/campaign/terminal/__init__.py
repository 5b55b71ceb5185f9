"""A campaign at the prompt."""
