"""A campaign's plan, its progress and its rules. Nothing here reads a file."""
