"""The table that either game is played at: board, controls, log and live charts in one widget.

Python describes what is shown as trees of elements (`markup`), and the page patches itself to
match. So a game adds its looks (`looks.Looks`) with no JavaScript of its own.
"""
