"""Squad lists, as the Warfighter Squad Builder writes them and as people type them."""
