"""The functions that carry out each effect, grouped by what the effect acts on."""
