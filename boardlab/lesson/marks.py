"""A student's mark for one exercise, from all their attempts at it."""

from typing import Literal, NamedTuple

from boardlab.lesson.answers import check, misconceptions
from boardlab.lesson.prose import Writer, plain
from boardlab.lesson.source import Exercise
from boardlab.lesson.work import Answer

#: Right at the first attempt; at a later one; the solution was opened first; not right yet; or an
#: open question's answer, which is for the teacher to read.
Outcome = Literal["at_once", "later", "seen", "wrong", "open"]


class Mark(NamedTuple):
    exercise: str
    #: The first right answer, or else the last attempt.
    answer: str
    #: Whether some attempt was right, with or without the solution.
    right: bool
    #: The attempts up to the first right one, without those before it that could not be read.
    attempts: int
    #: Each misconception that those attempts showed, in words.
    misconceptions: tuple[str, ...]
    outcome: Outcome
    wrong: tuple[str, ...]

    @property
    def unaided(self) -> bool:
        return self.outcome in ("at_once", "later")


def mark_of(exercise: Exercise, answer: Answer, writer: Writer) -> Mark:
    if exercise.is_open:
        # What is written after the sample answer was opened may be a copy of it.
        own = answer.attempts[: answer.solution_after] or answer.attempts
        return Mark(exercise.name, own[-1].text, False, len(own), (), "open", ())
    words = misconceptions(exercise, writer)
    texts, marked, shown, right = [], [], list(answer.earlier_misconceptions), False
    for attempt in answer.attempts:
        verdict = check(exercise, attempt.text, writer, attempt.lang)
        texts.append(plain(words.get(attempt.text, "")) if exercise.options else attempt.text)
        if exercise.options or verdict.reading:
            marked.append(texts[-1])
        shown.append(verdict.misconception)
        if right := verdict.right:
            break
    aided = answer.solution_after is not None and not (
        right and len(texts) <= answer.solution_after
    )
    # A student who is asked to write the answer in another form has not been wrong.
    texts = marked if right else texts
    attempts = answer.earlier + len(texts)
    outcome: Outcome = "wrong" if not right else "at_once" if attempts == 1 else "later"
    outcome = "seen" if aided else outcome
    named = tuple(plain(words[name]) for name in dict.fromkeys(shown) if name in words)
    wrong = tuple(texts[:-1] if right else texts)
    return Mark(exercise.name, texts[-1], right, attempts, named, outcome, wrong)
