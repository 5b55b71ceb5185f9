"""What a team may buy and carry, and whether it is legal."""
