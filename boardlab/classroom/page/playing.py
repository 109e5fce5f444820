"""The middle steps: play, hand in the result, and look at the class's data."""

from boardlab.classroom.lessons import pictures
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.page.opening import shut
from boardlab.classroom.page.panel import button, form, note
from boardlab.classroom.page.screen import Screen

#: How many tries the quick button plays.
BURST = 5


def play(screen: Screen) -> Content:
    desk, scene = screen.desk, screen.scene
    if not desk.gate_open:
        return shut(screen)
    found, tries = desk.activity, desk.tries
    moment = f"{desk.seed} {len(tries)} {tries[-1].throws if tries else ''}"
    count = screen.say("lesson.play.count", done=len(tries), tries=found.tries)
    scores = (
        tag("div", tag("b", value), tag("span", label)) for label, value in scene.scores(tries)
    )
    return [
        tag("div.bl-prose", screen.writer.html(found.school.play)),
        tag(
            "div.bl-table",
            tag("div.bl-live", tag("div.bl-stage", scene.stage(tries), data_key=moment)),
            tag(
                "div.bl-side",
                tag("div.bl-progress", pictures.beads(scene.beads(tries), found.tries), count),
                tag("div.bl-scores", scores),
                _controls(screen),
            ),
        ),
        scene.tally(found.counts(tries), tries[-1].outcome if tries else None),
        _corrections(screen),
        not desk.tries_left and scene.afterwards(desk),
    ]


def _controls(screen: Screen) -> Content:
    say, desk = screen.say, screen.desk
    if not desk.tries_left:
        return note("good", say("lesson.play.done"))
    scene, tries = screen.scene, desk.tries
    choices = desk.activity.choices(tries)
    plain = choices == ("",)
    labels = {choice: scene.choice_label(choice) for choice in choices}
    return [
        tag("p.bl-prompt", scene.prompt(tries), role="status"),
        tag(
            "div.bl-row.bl-go",
            (button(label, "play", choice, "bl-primary") for choice, label in labels.items()),
            plain and button(say("lesson.play.burst", times=BURST), "burst"),
        ),
        form(
            "faces",
            tag(
                "label",
                tag("span", say("lesson.play.real")),
                tag(
                    "input.bl-input",
                    name="faces",
                    size=14,
                    inputmode="numeric",
                    placeholder=scene.text("example"),
                    data_key=f"{desk.seed} {len(tries)}",
                ),
            ),
            (
                button(say("lesson.play.enter") if plain else label, "enter", choice)
                for choice, label in labels.items()
            ),
        ),
    ]


def _corrections(screen: Screen) -> Content:
    say, tries = screen.say, screen.desk.tries
    return bool(tries) and tag(
        "div.bl-row.bl-corrections",
        tries[-1].real and button(say("lesson.play.take_back"), "take_back"),
        tag(
            "details.bl-fold",
            tag("summary", say("lesson.play.restart_fold")),
            tag("p", say("lesson.play.restart_note")),
            button(say("lesson.play.restart"), "restart"),
        ),
    )


def share(screen: Screen) -> Content:
    say, desk = screen.say, screen.desk
    if not desk.gate_open:
        return shut(screen)
    return [
        _own_code(screen) if desk.tries else note("shut", say("lesson.share.nothing_yet")),
        tag(
            "details.bl-fold",
            tag("summary", say("lesson.share.class_fold")),
            tag(
                "form.bl-paste",
                tag(
                    "textarea.bl-input",
                    name="codes",
                    rows=3,
                    aria_label=say("lesson.share.paste"),
                    placeholder=say("lesson.share.paste"),
                ),
                tag(
                    "div.bl-row",
                    button(say("lesson.share.pool"), "pool", look="bl-primary"),
                    button(say("lesson.share.simulate"), "simulate_class"),
                ),
                data_key=desk.work.seat,
            ),
        ),
        [note("warn", text) for text in screen.class_notes],
        _class(screen),
    ]


def _own_code(screen: Screen) -> Content:
    say, desk = screen.say, screen.desk
    return tag(
        "div",
        tag("p", say("lesson.share.how")),
        tag("code.bl-code", code := desk.result().code()),
        tag(
            "div.bl-row",
            tag(
                "button.bl-button.bl-primary",
                say("lesson.share.copy"),
                data_copied=say("lesson.share.copied"),
                data_key=code,
            ),
            button(say("lesson.share.csv"), "csv"),
            desk.tries_left > 0
            and tag("span.bl-muted", say("lesson.share.partial", left=desk.tries_left)),
        ),
    )


def _class(screen: Screen) -> Content:
    seats, pooled = screen.seats, screen.pooled
    if not seats:
        return None
    key = "simulated" if screen.class_is_simulated else "pooled"
    return tag(
        "div.bl-class",
        tag("p", tag("b", screen.say(f"lesson.share.{key}", seats=len(seats), tries=sum(pooled)))),
        screen.scene.tally(pooled, None),
        screen.scene.pair_by_pair(seats),
    )
