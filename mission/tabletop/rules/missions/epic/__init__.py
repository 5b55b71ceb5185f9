"""Epic: five kinds of objective, and army morale."""
