"""The board editor: change a board by clicking, and watch its exact chain follow."""
