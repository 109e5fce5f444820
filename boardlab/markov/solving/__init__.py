"""The linear systems of a chain in floats: every entry right to nine digits, or an error.

Three methods share the work, and each knows when it cannot be trusted: `dense` for small or full
systems, `proved` for large ones, and `elimination` for those that are too hard for both.
"""

from boardlab.markov.solving.parts import balance, solve

__all__ = ["balance", "solve"]
