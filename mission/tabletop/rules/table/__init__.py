"""The table: measuring on it, placing objectives, and who holds them."""
