"""The cards, the team and the set-up of a campaign's next mission."""
