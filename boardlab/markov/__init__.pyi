from .chain import Chain as Chain
from .fitting import fit as fit
from .racing import race as race
from .steps import (
    Chance as Chance,
    dice as dice,
    die as die,
    distribution as distribution,
    hand as hand,
)
from .typesetting import latex as latex
