"""One controller for every screen. It never blocks, and never prints."""
