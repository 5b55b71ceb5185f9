"""The card game's words, and what clauses made of them mean in the manual's steps."""
