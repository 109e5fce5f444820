"""The exact odds of a token's movement, from the same rules that move it in a game."""
