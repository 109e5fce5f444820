"""The small games that ship. Each file is a whole game, and a model for one of your own."""
