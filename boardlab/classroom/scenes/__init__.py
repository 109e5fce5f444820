"""How each school lesson looks: its stage, its scores, and the sliders beside its model."""

import importlib
from functools import cache
from typing import Any

from boardlab.classroom.lessons.activity import Activity
from boardlab.classroom.lessons.scene import Scene as _Scene

Scene = _Scene[Any]


@cache
def scene(activity: Activity, lang: str) -> Scene:
    kind: type[Scene] = importlib.import_module(
        f"boardlab.classroom.lessons.{activity.name}.scene"
    ).SCENE
    return kind(activity, lang)
