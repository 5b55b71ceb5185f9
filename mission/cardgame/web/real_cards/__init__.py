"""The pages for playing beside real cards."""
