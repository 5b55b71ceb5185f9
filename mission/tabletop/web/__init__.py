"""The tabletop missions in the browser."""
