"""States and chances as a chart or the explorer writes them."""

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.markov import Chain
from boardlab.markov.display import chance_text


def checked(chain: object) -> Chain:
    if not isinstance(chain, Chain):
        raise BadInput(Phrase("markov.plot.not_chain", got=type(chain).__name__))
    chain._model.check_numbers()
    return chain


def name(state: object) -> str:
    """A tuple is written as its parts, unless it has a `__str__` of its own."""
    if isinstance(state, tuple) and type(state).__str__ is tuple.__str__:
        return ", ".join(map(str, state))
    return str(state)


def short(state: object, letters: int) -> str:
    text = name(state)
    return text if len(text) <= letters else text[: letters - 1] + "…"


def decimal_mark(say: Language) -> str:
    return say("markov.decimal", whole="", decimals="")


def chance(value: float, say: Language) -> str:
    return chance_text(value).replace(".", decimal_mark(say))
