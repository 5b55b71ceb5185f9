"""Finding packs and reading them."""
