"""The view model of the table: where each move goes, what is animated, and the guide."""
