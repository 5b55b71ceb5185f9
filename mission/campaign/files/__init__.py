"""Campaign files: finding, reading and checking them."""
