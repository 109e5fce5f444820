"""The last steps: the model against the prediction, and the exercises."""

from collections.abc import Sequence

import plotly.graph_objects as go

from boardlab.classroom.lessons import pictures
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.page import forms
from boardlab.classroom.page.opening import shut
from boardlab.classroom.page.panel import button, note
from boardlab.classroom.page.screen import Screen
from boardlab.plots import theme

EXTRA_TRIES = (1, 100, 10_000)
_CLASS, _COMPUTER = theme.PLAYERS[2], theme.MUTED


def verdict(screen: Screen) -> Content:
    say, desk = screen.say, screen.desk
    if not desk.gate_open:
        return shut(screen)
    if not desk.model_shown:
        return [
            tag("p", say("lesson.model.wait")),
            button(say("lesson.model.show"), "show_model", look="bl-primary"),
        ]
    found, seats = desk.activity, screen.seats
    # The question speaks of a class of one size, and a record grows with the class.
    sized = found.class_truth(seats) if seats else None
    values = [
        ("guess", desk.work.prediction, theme.GUESS),
        ("own", found.estimate(found.counts(desk.tries)), theme.OBSERVED),
        (_class_key(screen), found.class_estimate(seats) if seats else None, _CLASS),
        ("class_theory", sized if sized != found.truth() else None, theme.THEORY),
        ("computer", found.estimate(screen.extra) if found.converges else None, _COMPUTER),
        ("theory", found.truth(), theme.THEORY),
    ]
    bars = [
        pictures.Bar(say(f"lesson.model.{key}"), value, found.show(value, screen.lang), colour)
        for key, value, colour in values
        if value is not None
    ]
    return [
        tag("div.bl-verdict", tag("h4", found.quantity_name(screen.lang)), pictures.bars(bars)),
        tag(
            "div.bl-row",
            tag("span", say("lesson.model.more")),
            (button(f"+{say.show(count)}", "extra", count) for count in EXTRA_TRIES),
        ),
    ]


def comparison(screen: Screen) -> go.Figure:
    """Everything that has been counted, against the exact model."""
    say, found = screen.say, screen.desk.activity
    labels = [theme.plain(label) for label in found.labels(screen.lang)]
    figure = theme.figure(
        screen.lang,
        x=found.axis(screen.lang),
        y=say("lesson.model.share"),
        percent=True,
        xaxis_type="category",
    )
    series: list[tuple[str, Sequence[int], str]] = [
        ("own", found.counts(screen.desk.tries), theme.OBSERVED),
        (_class_key(screen), screen.pooled, _CLASS),
        ("computer", screen.extra, _COMPUTER),
    ]
    for key, counts, colour in series:
        if total := sum(counts):
            name = f"{say(f'lesson.model.{key}')} ({say.show(total)})"
            shares = [count / total for count in counts]
            figure.add_bar(x=labels, y=shares, name=name, marker_color=colour)
    figure.add_scatter(
        x=labels,
        y=[float(share) for share in found.theory()],
        name=say("lesson.model.theory"),
        mode="markers",
        marker={"color": theme.THEORY, "symbol": "diamond", "size": 10},
    )
    return figure.update_layout(showlegend=True)


def _class_key(screen: Screen) -> str:
    return "simulated" if screen.class_is_simulated else "class"


def explanation(screen: Screen) -> Content:
    desk = screen.desk
    own = desk.tries and screen.scene.hindsight(desk.tries)
    return [
        tag("div.bl-prose", screen.writer.html(desk.activity.school.explain)),
        note("locked", own) if own else None,
    ]


def exercises(screen: Screen) -> Content:
    desk = screen.desk
    if not desk.model_shown:
        return shut(screen)
    listed, writer = desk.activity.school.exercises, screen.writer
    solved = sum(forms.solved(writer, desk.work, exercise) for exercise in listed)
    key = "all_solved" if solved == len(listed) else "solved"
    return [
        tag("p.bl-muted", screen.say("lesson.exercises.forms")),
        (forms.exercise(writer, desk.work, listed, exercise) for exercise in listed),
        tag("p.bl-solved", screen.say(f"lesson.exercises.{key}", solved=solved, all=len(listed))),
    ]
