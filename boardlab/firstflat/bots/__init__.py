"""The bots that ship, and what they take things to be worth."""
