import numpy as np
import pytest

import linreg_teach as lt
from linreg_teach.drawing import style
from linreg_teach.drawing.style import FITTEST, POPULATION, START
from linreg_teach.figures.runs import MEDIAN_RUN, ONE_RUN, RUNS
from linreg_teach.labs.engine import FrameSlider
from linreg_teach.labs.genetic_lab import ELITES, FIRST_SEED, FITTEST_LINE, LINES, OTHERS, TO_COME
from linreg_teach.labs.two_valleys_lab import SPOILED
from linreg_teach.maths.evolution import Origin
from linreg_teach.maths.valleys import TwoValleys
from tests.cases import AWKWARD, awkward
from tests.labs.driving import drawn, drawn_line, play_to_end, point

DATA = lt.make_samples()
BOUNDS = ((-10, 10), (-10, 10))


def points(lab, pen, panel=None):
    marks = drawn(lab, pen, panel)
    return np.concatenate([np.empty((0, 2)), *(np.column_stack([m.x, m.y]) for m in marks)])


def test_the_map_shows_the_run_that_the_function_returns():
    lab, run = lt.labs.genetic(DATA), lt.genetic_algorithm(DATA, BOUNDS, 10, FIRST_SEED)
    lab.set(generation=4)
    present = run.generations[3]
    is_elite = present.origins == Origin.ELITE
    assert points(lab, ELITES, "map") == pytest.approx(present.genes[is_elite])
    assert points(lab, OTHERS, "map") == pytest.approx(present.genes[~is_elite])
    assert points(lab, FITTEST, "map")[0] == pytest.approx(run.path[3])
    assert points(lab, style.CURVE, "costs")[:, 1] == pytest.approx(
        run.costs[:4] - DATA.bowl.least_cost
    )
    assert "170 costs evaluated" in lab.picture.caption


def test_the_population_is_drawn_as_lines_in_the_data_s_units():
    lab, present = lt.labs.genetic(DATA, generation=3), lt.genetic_algorithm(DATA, BOUNDS, 3, 3)
    ends = points(lab, LINES).reshape(-1, 3, 2)[:, :2]
    lines = np.array([np.polyfit(*pair.T, 1) for pair in ends])
    assert lines == pytest.approx(present.generations[-1].genes)
    cars = lt.load_dataset("cars")
    lab = lt.labs.genetic(cars)
    assert drawn_line(lab, FITTEST_LINE) == pytest.approx(cars.bowl.best, rel=0.05)
    left, height = np.median(points(lab, LINES)[::3], axis=0)
    assert height == pytest.approx(np.polyval(cars.bowl.best, left), abs=2)


def test_play_runs_through_all_ten_generations_on_one_backdrop():
    lab = lt.labs.genetic(DATA)
    backdrop = lab.picture.backdrop
    assert play_to_end(lab) == 9 * FrameSlider.stride
    assert lab.picture.backdrop is backdrop


def test_between_generations_each_child_is_on_its_way_from_a_parent():
    lab, run = lt.labs.genetic(DATA), lt.genetic_algorithm(DATA, BOUNDS, 10, FIRST_SEED)
    before, after = run.generations[:2]
    assert set(map(tuple, after.parents)) <= set(map(tuple, before.genes))
    lab.controls["generation"].move_near(1.5)
    halfway = ((after.parents + after.genes) / 2)[after.origins != Origin.ELITE]
    assert points(lab, OTHERS, "map") == pytest.approx(halfway)
    copies = lt.genetic_algorithm(DATA, BOUNDS, 2, population=25, crossover=0, mutation=0)
    assert (copies.generations[1].genes == copies.generations[1].parents).all()


def test_the_best_can_be_lost_only_without_elites():
    lab = lt.labs.genetic(DATA)
    assert (np.diff(points(lab, style.CURVE, "costs")[:, 1]) <= 0).all()
    assert "lost" not in lab.picture.caption
    lab.set(elites=0)
    assert not len(points(lab, ELITES))
    assert (np.diff(points(lab, style.CURVE, "costs")[:, 1]) > 0).any()
    assert "lost" in lab.picture.caption


def test_mutation_at_its_ends_makes_none_or_all_of_the_children_mutants():
    lab = lt.labs.genetic(DATA)
    lab.set(mutation=0)
    assert "40 children (0 mutated)" in lab.picture.caption
    lab.set(mutation=1)
    assert "40 children (40 mutated)" in lab.picture.caption


def test_a_change_of_rule_shows_even_in_the_first_generation():
    lab = lt.labs.genetic(DATA)
    lab.set(generation=1, mutation=0.6)
    run = lt.genetic_algorithm(DATA, BOUNDS, 10, FIRST_SEED, mutation=0.6)
    worst = [generation.costs.max() - DATA.bowl.least_cost for generation in run.generations]
    assert points(lab, TO_COME)[1::3, 1] == pytest.approx(worst[1:])


def test_a_small_population_keeps_room_for_children():
    lab = lt.labs.genetic(DATA)
    lab.set(population=6, mutation=0)
    assert "4 elites and 2 children" in lab.picture.caption
    assert lab.controls["elites"].widget.label == "4"
    with pytest.raises(ValueError, match="at most 4"):
        lab.set(elites=48)


def test_descent_sticks_where_the_population_finds_the_good_points():
    lab = lt.labs.two_valleys(DATA)
    spoiled = DATA.y - 6 * (np.arange(50) >= 38)
    assert points(lab, SPOILED)[:, 1] == pytest.approx(spoiled[38:])
    assert points(lab, START)[0] == pytest.approx(np.polyfit(DATA.x, spoiled, 1))
    assert drawn_line(lab, style.DESCENT)[0] < 0
    good_line = np.polyfit(DATA.x[:38], DATA.y[:38], 1)
    assert drawn_line(lab, style.GENETIC) == pytest.approx(good_line, abs=0.1)
    descent, genetic = lab.picture.caption.splitlines()
    assert "stuck" in descent
    assert "valley of the global minimum" in genetic


def test_the_population_moves_evenly_between_two_generations():
    lab, places = lt.labs.two_valleys(DATA), []
    for evaluations in (58, 74, 90):
        lab.set(evaluations=evaluations)
        places.append(points(lab, POPULATION))
    assert places[1] == pytest.approx((places[0] + places[2]) / 2)
    assert not np.allclose(places[0], places[2])


def test_the_capped_map_is_not_transposed():
    lowest = lt.labs.two_valleys(DATA).picture.backdrop.marks[0]
    assert (np.nanmean(lowest.x), np.nanmean(lowest.y)) == pytest.approx((4.5, 0.5), abs=0.2)


@pytest.mark.parametrize(("start", "words"), [((8, 0), "global"), ((-8, -8), "flat there")])
def test_a_click_starts_descent_there(start, words):
    lab = lt.labs.two_valleys(DATA)
    point(lab, "map", *start)
    assert points(lab, style.DESCENT, "map")[0] == pytest.approx(start)
    assert words in lab.picture.caption.splitlines()[0]


def test_the_fittest_line_is_drawn_in_the_data_s_units():
    lab, good = lt.labs.two_valleys(awkward("huge")), DATA.x.argsort()[:38]
    slope, intercept = drawn_line(lab, style.GENETIC)
    good_line = np.polyfit(DATA.x[good], DATA.y[good], 1)
    assert (slope, intercept / 1e9) == pytest.approx(good_line, abs=0.1)


def test_many_rows_are_a_stated_subset():
    lab = lt.labs.two_valleys(awkward("a million rows"))
    assert "200 of 1,000,000" in lab.picture.backdrop.panels[1].title


def test_breeding_leads_early_and_descent_wins_late():
    picture = lt.figures.cost_against_work(DATA)
    descent, median = (drawn(picture, pen)[0] for pen in (style.DESCENT, MEDIAN_RUN))
    ahead = median.y < np.interp(median.x, descent.x, descent.y)
    assert ahead[median.x < 1150].all()
    assert not ahead[median.x > 1300].any()
    assert len(drawn(picture, ONE_RUN)) == 2 * RUNS


@pytest.mark.parametrize("price", [1, 3])
def test_the_race_is_lesson_5_s_descent_at_the_stated_price(price):
    picture = lt.figures.cost_against_work(DATA, per_gradient=price)
    descent, run = drawn(picture, style.DESCENT)[0], lt.gradient_descent(DATA, (-8, -8), 0.2, 100)
    assert descent.x[100] == 100 * price
    assert descent.y[:101] == pytest.approx(run.costs - DATA.bowl.least_cost)
    assert f"counts as {price} evaluation" in picture.caption


@pytest.mark.parametrize("case", AWKWARD)
def test_the_race_starts_in_view_on_awkward_data(case):
    for mark in lt.figures.cost_against_work(awkward(case)).backdrop.marks:
        assert np.isfinite(mark.y).all()
        assert mark.y[0] < mark.panel.y_range[1]


def test_the_lab_says_when_a_sample_has_no_trap():
    captions = [lt.labs.two_valleys(lt.make_samples(seed=s)).picture.caption for s in range(12)]
    escaped = ["descent is in the valley of the global" in caption for caption in captions]
    assert ["finds the global minimum" in caption for caption in captions] == escaped
    assert 0 < sum(escaped) < 12


def test_success_rates_are_those_of_the_lab_s_map_in_any_units():
    cars = lt.load_dataset("cars")
    valleys, cost_map = TwoValleys(cars), lt.labs.two_valleys(cars).picture.backdrop.panels[0]
    assert cost_map.x_range == (-valleys.reach, valleys.reach)
    assert valleys.success_rates(30).descent > 0.8
