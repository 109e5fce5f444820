"""The rules that change a game: a turn, and what each kind of square does."""
