"""Lesson 5 at the table: a pot at which the dearer ticket gains, but less than the plain one."""

from boardlab.lesson.shipped.ticket.dilemma import AtTheLottery


class TemptingPot(AtTheLottery):
    pot = 100


DILEMMA = TemptingPot
