"""The six missions' own rules, and what some of them share."""
