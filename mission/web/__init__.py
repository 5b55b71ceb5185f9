"""The server, and the pages that serve every module."""
