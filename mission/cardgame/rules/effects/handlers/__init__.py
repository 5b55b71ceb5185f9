"""What each effect does in play, by what it bears on."""
