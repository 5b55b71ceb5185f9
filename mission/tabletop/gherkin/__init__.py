"""The tabletop missions' Gherkin steps."""
