from .solution import Solution as Solution, solve as solve
from .steps import Decision as Decision, Earn as Earn, End as End
