"""What is printed on a card. Nothing here knows of a game in progress."""
