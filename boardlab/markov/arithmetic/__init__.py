"""A chain's matrix in floats, in fractions or in formulas.

All have the same few operations, so that each question is written once for all of them.
"""

from boardlab.markov.arithmetic.exact import Exact
from boardlab.markov.arithmetic.floats import Floats
from boardlab.markov.arithmetic.formulas import Formulas
from boardlab.markov.arithmetic.with_flint import WithFlint, has_flint

__all__ = ["Arithmetic", "Exact", "Floats", "Formulas", "WithFlint", "has_flint"]

Arithmetic = Floats | Exact
