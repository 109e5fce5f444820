"""What answers the rules: a game in play (`live`), a simulation (`fast`), or all odds (`exact`)."""
