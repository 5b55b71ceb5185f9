"""The tabletop missions as data, for any screen."""
