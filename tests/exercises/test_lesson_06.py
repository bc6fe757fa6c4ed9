"""Lesson 6's exercises, on answers as students write them."""

import numpy as np
import pytest

import linreg_teach as lt


def gene_by_gene(mother, father, shares):
    first, second = [], []
    for m, f, s in zip(mother, father, shares, strict=True):
        first.append((1 - s) * m + s * f)
        second.append((1 - s) * f + s * m)
    return [first, second]


def overwrites(mother, father, shares):
    mother = mother + shares * (father - mother)
    father = father + shares * (mother - father)
    return mother, father


def works_in_place(mother, father, shares):
    step = shares * (father - mother)
    mother += step
    father -= step
    return mother, father


@pytest.mark.parametrize(
    "answer",
    [
        gene_by_gene,
        lambda m, f, s: (m + s * (f - m), f + s * (m - f)),
        lambda m, f, s: np.array([m, f]) + np.outer([1, -1], s * (f - m)),
    ],
)
def test_right_crossovers_pass(answer):
    assert lt.check("crossover", answer).passed


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda m, f, s: (s * m + (1 - s) * f, s * f + (1 - s) * m), "other order"),
        (lambda m, f, s: (m + s * (m - f), f + s * (f - m)), "sign is wrong"),
        (lambda m, f, s: (m + s * (f - m), f + s * (f - m)), "same way"),
        (lambda m, f, s: (m + s * (f - m), f + (1 - s) * (m - f)), "identical"),
        (lambda m, f, s: ((m + f) / 2, (m + f) / 2), "halfway"),
        (lambda m, f, s: (m + s[0] * (f - m), f + s[0] * (m - f)), "One share"),
        (lambda m, f, s: (s * (f - m), s * (m - f)), "steps"),
        (lambda m, f, s: m + s * (f - m), "two children"),
        (overwrites, "overwrite"),
        (works_in_place, "changed its argument"),
    ],
)
def test_wrong_crossovers_are_named(answer, words):
    verdict = lt.check("crossover", answer)
    assert not verdict.passed
    assert words in verdict.message


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (30 + 19 * 25, "✓"),
        (30 * 20, "already known"),
        (25 * 20, "no elites"),
        (30 + 20 * 25, "one generation too many"),
        (19 * 25, "leaves out the first"),
        (504, "too low"),
    ],
)
def test_the_count_of_evaluations_is_judged(count, words):
    assert words in repr(lt.check("evaluations", count))
