"""The team builder's page."""
