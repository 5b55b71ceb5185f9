"""From a scenario file to a legal set-up."""
