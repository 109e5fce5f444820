"""Pictures that stand by themselves: of a game, a board or a whole screen, and in a file."""
