"""A school lesson's session: tries to play, a class to pool with, and a teacher's pace."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, Literal, Protocol

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.store import Store
from boardlab._base.text import Language, Phrase
from boardlab.engine.boards import convert
from boardlab.engine.game import Game
from boardlab.engine.steps import Move
from boardlab.lesson.activity import Activity, Counts
from boardlab.lesson.dilemma import Dilemma
from boardlab.lesson.order import ORDER
from boardlab.lesson.practice import practice_writer
from boardlab.lesson.prose import Writer
from boardlab.lesson.results.result import MAX_TRIES, Result
from boardlab.lesson.session import Session, check_range
from boardlab.lesson.tries import ENTERED, Roller, Try
from boardlab.lesson.work import (
    MAX_CLASS,
    MAX_MYSTERY_ROLLS,
    MAX_TABLE_MOVES,
    Played,
    TableMove,
    Work,
)


class Classroom(Protocol):
    """What the class server says of the class that a student is in."""

    @property
    def model_revealed(self) -> bool: ...

    @property
    def self_paced(self) -> bool:
        """Homework: students show the model to themselves, once they have played."""

    def is_open(self, step: str) -> bool: ...

    def counts(self) -> Sequence[Counts]:
        """A row for each seat."""


class SchoolSession(Session):
    def __init__(self, lesson: Activity, store: Store, classroom: Classroom | None = None) -> None:
        self.activity = lesson
        super().__init__(self.activity, store)
        self.classroom, self.in_class = classroom, classroom is not None
        self.tries: list[Try] = []
        self.damage: Phrase | str = ""
        self._games: dict[tuple[int, str], Game[Any]] = {}

    def join(self, nickname: str, seat: int, setup: str = "", position: int = 0) -> None:
        """Sign in as the class server says. Damaged work is set aside, and `damage` says so."""
        setup = setup or self.activity.setups[0]
        fresh = Work(lesson=self.lesson, setup=setup, position=position, seat=seat, nickname="")
        try:
            kept = self.works.of_seat(seat)
            work = kept if kept and (kept.setup, kept.position) == (setup, position) else fresh
            self._take_up(replace(work, nickname=nickname))
        except BadInput:
            self._take_up(replace(fresh, nickname=nickname))
            self.works.keep_damaged(seat)
        self.damage = Phrase("lesson.work.set_aside") if self.works.has_damaged(seat) else ""
        self.notify()

    @property
    def model_shown(self) -> bool:
        if self.classroom is None or (self.classroom.self_paced and super().model_shown):
            return super().model_shown
        return self.gate_open and self.classroom.model_revealed

    def why_shut(self, step: str) -> Phrase | None:
        if step in ORDER and step not in self.activity.steps:
            return Phrase("lesson.shut.no_step")
        if self.classroom is not None:
            # A latecomer can still predict, once the class has moved on.
            late = step == "predict" and not self.gate_open
            if not any(map(self.classroom.is_open, ORDER if late else {step} & {*ORDER})):
                return Phrase("lesson.shut.not_open")
        if (
            step in (*self.activity.after_model, "findings")
            and self.gate_open
            and not self.model_shown
        ):
            return Phrase("lesson.shut.no_model")
        return super().why_shut(step)

    def why_no_model(self) -> Phrase | None:
        if self.classroom is not None and not self.classroom.self_paced:
            return Phrase("lesson.shut.not_revealed")
        return None if self.tries else Phrase("lesson.shut.not_played")

    @property
    def reached(self) -> str:
        """The furthest step in which the student has done something."""
        done = {
            "predict": self.gate_open,
            "play": self.tries,
            **self.work.choices,
            "model": self.tries and self.model_shown,
            "exercises": any(one.name in self.work.answers for one in self.activity.exercises),
            "practice": self.work.practice_round > 1
            or any(one.name in self.work.answers for one in self.activity.practice),
        }
        return next((step for step in reversed(self.activity.steps) if done.get(step)), "")

    @property
    def tries_left(self) -> int:
        return self.activity.tries - len(self.tries)

    @property
    def counts(self) -> tuple[int, ...]:
        return self.activity.counts(self.tries)

    @property
    def classmates(self) -> Sequence[Counts]:
        if self.classroom is None:
            return self.work.classmates
        return [counts for counts in self.classroom.counts() if any(counts)]

    @property
    def seed(self) -> int:
        return self.work.seed

    @property
    def dilemma(self) -> Dilemma[Any]:
        assert self.activity.dilemma is not None
        return self.activity.dilemma

    def game(self, step: str, say: Language) -> Game[Any] | None:
        """Returns the game at a step's table, where the student left it."""
        if step == "table" and self.model_shown:
            return None
        work = self.work
        # Work from before version 3 has the choice alone, and no game to go on with.
        if (self.seat, step) not in self._games and (
            step in work.tables or step not in work.choices
        ):
            players = say("lesson.table.you"), say("lesson.table.opponent")
            game = self.dilemma.game(players, work.seed_for(step))
            prepared = len(_answers(game))
            _play_again(game, work.tables.get(step, []))
            game.journal.watchers.add(lambda: self._note_moves(step, game, prepared))
            self._games[self.seat, step] = game
        return self._games.get((self.seat, step))

    def result(self) -> Result:
        return _result(self.activity, self.work, self.tries)

    def play(self, choice: str = "", faces: Sequence[int] | None = None, times: int = 1) -> None:
        """With no `faces`, the computer throws. A press beyond the last try does nothing."""
        for _ in range(min(times, self.tries_left)):
            made = _attempt(self.activity, self.seed, self.tries, choice, faces)
            self.tries.append(made._replace(real=faces is not None))
            thrown = tuple(face for throw in made.throws for face in throw)
            self.work.moves.append(
                Played((made.outcome,) if choice == ENTERED else thrown, choice, faces is not None)
            )
        self._changed()

    def enter(self, choice: str, faces: Sequence[int]) -> None:
        """Play typed faces: one try's, or a try for each where the experiment has `one_face`."""
        each = [[face] for face in faces] if self.activity.experiment.one_face else [faces]
        if len(each) > max(self.tries_left, 1):
            raise BadInput(Phrase("lesson.faces.past_the_end", left=self.tries_left))
        # One wrong face refuses the whole line, so that it can be mended and entered again.
        for one in each[1:]:
            _attempt(self.activity, self.seed, self.tries, choice, one)
        for one in each:
            self.play(choice, one)

    def take_back(self) -> None:
        """Only typed faces can be taken back: that mends a typo, and buys no new roll."""
        if self.tries and self.tries[-1].real:
            del self.tries[-1], self.work.moves[-1]
            self._changed()

    def restart(self) -> None:
        self._check_alone()
        work = self.work
        work.run, work.seat_dice = min(work.run + 1, MAX_TRIES), False
        work.moves, work.mystery_rolls, work.mystery_verdict, self.tries = [], 0, "", []
        self._changed()

    def try_mystery(self, rolls: int = 0, verdict: Literal["", "fair", "loaded"] = "") -> None:
        if not self.work.mystery_verdict:
            self.work.mystery_rolls = min(self.work.mystery_rolls + rolls, MAX_MYSTERY_ROLLS)
            self.work.mystery_verdict = verdict
            self._changed()

    def practice_writer(self, lang: str) -> Writer:
        return practice_writer(self.activity, f"{self.seat} {self.work.practice_round}", lang)

    @property
    def practice_solved(self) -> int:
        """In all rounds. One whose solution was looked at does not count."""
        writer = self.practice_writer("en")
        marks = (self.mark(exercise, writer) for exercise in self.activity.practice)
        return self.work.practice_solved + sum(mark.unaided for mark in marks if mark)

    @property
    def _practice_names(self) -> Collection[str]:
        return [exercise.name for exercise in self.activity.practice]

    def practise_again(self) -> None:
        work = self.work
        work.practice_solved = self.practice_solved
        work.practice_round = work.practice_round % MAX_TRIES + 1
        for exercise in self.activity.practice:
            work.answers.pop(exercise.name, None)
        self._changed()

    def set_classmates(self, seats: Sequence[Counts], simulated: bool) -> None:
        self._check_alone()
        if len(seats) > MAX_CLASS:
            raise BadInput(Phrase("lesson.share.too_many", most=MAX_CLASS))
        self.work.classmates, self.work.classmates_simulated = list(map(tuple, seats)), simulated
        self._changed()

    def _note_moves(self, step: str, game: Game[Any], prepared: int) -> None:
        played = list(enumerate(_answers(game)))[prepared:]
        own = {place: move for place, (seat, move) in played if seat == 0}
        moves = [TableMove(at, msgspec.to_builtins(own[at])) for at in own][:MAX_TABLE_MOVES]
        self.catch_up()
        if moves == self.work.tables.get(step, []):
            return
        self.work.tables[step] = moves
        if choice := next(filter(None, map(self.dilemma.choice, own.values())), None):
            self.work.choices.setdefault(step, choice)
        try:
            self._changed()
        except BoardlabError:
            # The move was taken back, so the table is set up again without it.
            del self._games[self.seat, step]
            raise

    def _check_alone(self) -> None:
        if self.in_class:
            raise BadInput(Phrase("base.bad_message"))

    def _replay(self, work: Work) -> None:
        found = self.activity.under(work.setup)
        check_range(found, work.prediction or 0, "en")
        misfit = any(len(counts) != len(found.outcomes) for counts in work.classmates)
        # A rewording may have left the table out. Its choices then stay in the work, unseen.
        misfit |= any(
            step not in ("table", "table_again")
            or (found.dilemma and choice not in found.dilemma.CHOICES.values())
            for step, choice in work.choices.items()
        )
        if misfit or len(work.moves) > found.tries:
            raise BadInput(Phrase("lesson.work.misfit"))
        tries: list[Try] = []
        for move in work.moves:
            made = _attempt(found, work.seed, tries, move.choice, move.faces)
            tries.append(made._replace(real=move.real))
        _result(found, work, tries)
        self.inquiry, self.activity, self.tries = found, found, tries


def _answers(game: Game[Any]) -> list[tuple[int, Move]]:
    return [answer for turn in game.journal.timeline.answers for answer in turn]


def _play_again(game: Game[Any], moves: Sequence[TableMove]) -> None:
    """Make a student's stored moves, as far as today's rules and bots still lead to them."""
    with suppress(BoardlabError):
        for place, move in map(msgspec.structs.astuple, moves):
            while len(_answers(game)) < place:
                game.step()
            if len(_answers(game)) == place:
                game.act(convert(move, game.SPEC.moves, "move"), 0)


def _attempt(
    found: Activity, seed: int, past: Sequence[Try], choice: str, faces: Sequence[int] | None
) -> Try:
    if choice == ENTERED and not found.experiment.typed:
        if faces is None or len(faces) != 1 or faces[0] not in found.experiment.odds:
            raise BadInput(Phrase("lesson.play.no_such_choice"))
        return Try(faces[0], choice=choice)
    if choice not in found.choices(past):
        raise BadInput(Phrase("lesson.play.no_such_choice"))
    roller = Roller(seed, len(past), faces)
    made = found.attempt(roller, past, choice)
    roller.finish()
    return made._replace(throws=tuple(roller.throws), choice=choice)


def _result(found: Activity, work: Work, tries: Sequence[Try]) -> Result:
    return Result(
        lesson=work.lesson,
        setup=work.setup,
        position=work.position,
        nickname=work.nickname,
        seat=work.seat,
        tries=work.run,
        prediction=work.prediction,
        counts=dict(zip(found.outcomes, found.counts(tries), strict=True)),
    )
