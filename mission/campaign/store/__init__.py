"""Campaign records on disk."""
