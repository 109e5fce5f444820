"""The table that any game is played at: board, controls, log and live charts in one screen.

A `SharedGame` is what its viewers have in common, a `TableState` what each has opened and typed,
and a game's `Looks` say how it is drawn.
"""
