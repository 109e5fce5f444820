"""A screen for each step of a lesson. A notebook shows them all, the class server one at a time."""

from typing import Any

from boardlab.classroom.student.steps.exercises import Exercises, Practice
from boardlab.classroom.student.steps.model import Model
from boardlab.classroom.student.steps.play import Play
from boardlab.classroom.student.steps.predict import Predict
from boardlab.classroom.student.steps.share import Share
from boardlab.classroom.student.steps.step import Step
from boardlab.classroom.student.steps.table import FirstMove, SecondMove

#: Of a school lesson, in order. In a notebook `Start` comes before them.
STEPS: dict[str, type[Step[Any]]] = {
    step.NAME: step
    for step in (Predict, Play, FirstMove, Share, Model, SecondMove, Exercises, Practice)
}
