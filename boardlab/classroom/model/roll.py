"""The students of a class."""

import msgspec


class Student(msgspec.Struct, frozen=True):
    nickname: str
    #: Lets them go on from another device.
    code: str
    #: Gives them dice of their own.
    seat: int
    #: Where they are: a lesson's key, or none for the class's own, and a step of it.
    lesson: str = ""
    step: str = ""
    removed: bool = False
