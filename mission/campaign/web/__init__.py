"""A campaign in the browser."""
