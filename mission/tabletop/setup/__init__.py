"""Reads a scenario file, and checks that its set-up is legal."""
