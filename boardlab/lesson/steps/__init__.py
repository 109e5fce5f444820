"""A screen for each step of a lesson. A notebook shows them all, the class server one at a time."""

from typing import Any

from boardlab.lesson.steps.exercises import Exercises, Practice
from boardlab.lesson.steps.model import ModelStep
from boardlab.lesson.steps.page import PAGE_STEPS
from boardlab.lesson.steps.play import Play
from boardlab.lesson.steps.predict import Predict
from boardlab.lesson.steps.share import Share
from boardlab.lesson.steps.step import Step
from boardlab.lesson.steps.table import FirstMove, SecondMove

_KINDS: list[type[Step[Any]]] = [Predict, Play, FirstMove, Share, ModelStep, SecondMove]
_KINDS += [Exercises, Practice, *PAGE_STEPS]
#: Of a school lesson, by name. In a notebook `Start` comes before them.
STEPS = {step.NAME: step for step in _KINDS}
