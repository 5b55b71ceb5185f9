"""The prompt loop."""
