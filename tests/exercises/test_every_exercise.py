"""What holds for every exercise that is declared."""

import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.exercises.catalogue import catalogue
from linreg_teach.exercises.exercise import Question
from linreg_teach.exercises.verdict import as_plain
from linreg_teach.maths import closed_forms

every_exercise = pytest.mark.parametrize("exercise", catalogue().values(), ids=catalogue())


def answer_of(exercise, version):
    return version() if isinstance(exercise, Question) else version


@every_exercise
def test_the_printed_solution_passes_when_pasted(exercise):
    exec(str(lt.solution(exercise.name)), cell := {"closed_forms": closed_forms})
    assert lt.check(exercise.name, cell[exercise.name]).passed


@every_exercise
def test_each_known_mistake_gets_its_own_message(exercise):
    assert len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        verdict = lt.check(exercise.name, answer_of(exercise, mistake.version))
        assert (verdict.passed, verdict.marked_up) == (False, mistake.message)


@every_exercise
def test_a_mistake_of_no_known_kind_gets_a_worked_example(exercise):
    def odd(*arguments):
        return np.multiply(exercise.reference(*arguments), 1.37) + 1234.5

    verdict = lt.check(exercise.name, answer_of(exercise, odd))
    assert not verdict.passed
    assert getattr(exercise, "example", "Calculate this small case by hand") in verdict.message


@every_exercise
def test_an_untouched_stub_is_not_attempted(exercise):
    verdict = lt.check(exercise.name, answer_of(exercise, lambda *arguments: ...))
    assert not verdict.passed
    assert "not attempted yet" in verdict.message


@every_exercise
def test_hints_come_one_at_a_time(exercise):
    assert len(exercise.hints) in (2, 3)
    first = lt.hint(exercise.name)
    assert as_plain(exercise.hints[0]) in str(first)
    assert as_plain(exercise.hints[1]) not in str(first)
    assert first._repr_html_().count("<details>") == len(exercise.hints) - 1
    assert as_plain(exercise.hints[1]) in str(lt.hint(exercise.name, 2))


@every_exercise
def test_no_backtick_reaches_the_student(exercise):
    shown = [lt.hint(exercise.name, len(exercise.hints))]
    shown += [lt.check(exercise.name, answer_of(exercise, m.version)) for m in exercise.mistakes]
    assert not any("`" in repr(card) + card._repr_html_() for card in shown)


@every_exercise
def test_the_package_is_not_an_answer(exercise):
    if not isinstance(exercise, Question):
        verdict = lt.check(exercise.name, lambda *arguments: exercise.solution(*arguments))
        assert "Write the calculation out" in verdict.message


@pytest.mark.parametrize("name", ["slope_by_eye", "valley_floor", "heavier_car", "thicker_tree"])
def test_a_measured_answer_may_be_rounded_to_one_decimal(name):
    assert lt.check(name, round(catalogue()[name].reference(), 1)).passed
