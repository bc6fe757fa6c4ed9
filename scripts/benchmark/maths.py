"""The package's calls, each from raw arrays, beside their best Python peers."""

import io
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from functools import partial

import numpy as np
import pygad
import statsmodels.api as sm

import linreg_teach as lt
from linreg_teach import launcher
from linreg_teach.basics.checks import Array
from linreg_teach.maths import model

Work = Callable[[], object]
AXIS = np.linspace(-10, 10, 100)


def fresh_columns(n: int) -> tuple[Array, Array]:
    """Unseeded, so that nothing can be tuned to them."""
    data = lt.make_samples(n, seed=None)
    return data.x.copy(), data.y.copy()


def seconds_each(*works: Work) -> list[float]:
    """Medians of five rounds, taken in turn so that a busy moment slows all alike."""
    repeats = []
    for work in works:
        work()
        repeats.append(max(int(0.1 / timeit.timeit(work, number=1)), 1))
    rounds = [
        [timeit.timeit(work, number=n) / n for work, n in zip(works, repeats, strict=True)]
        for _ in range(5)
    ]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def our_grid(x: Array, y: Array) -> object:
    return lt.cost_grid(lt.Samples(x, y), AXIS, AXIS)


def broadcast_grid(x: Array, y: Array) -> object:
    misses = AXIS[:, None] * x + AXIS[:, None, None] - y
    return np.mean(misses**2, axis=2) / 2


def our_descent(x: Array, y: Array) -> object:
    return lt.gradient_descent(lt.Samples(x, y), (-8, -8), 0.2, max_steps=1000, tolerance=0)


def numpy_descent(x: Array, y: Array) -> object:
    slope, intercept, history = -8.0, -8.0, []
    for _ in range(1000):
        misses = slope * x + intercept - y
        history.append((slope, intercept, misses @ misses / (2 * len(x))))
        slope -= 0.2 * float(misses @ x) / len(x)
        intercept -= 0.2 * float(misses.sum()) / len(x)
    return history


def our_genetic(x: Array, y: Array) -> object:
    return lt.genetic_algorithm(lt.Samples(x, y), bounds=((-10, 10), (-10, 10)), generations=10)


def pygad_genetic(x: Array, y: Array) -> object:
    search = pygad.GA(
        num_generations=10, sol_per_pop=50, num_parents_mating=40, num_genes=2, keep_elitism=10,
        init_range_low=-10, init_range_high=10, crossover_probability=0.9,
        mutation_probability=0.1, parent_selection_type="tournament", suppress_warnings=True,
        fitness_func=lambda _, genes, __: -model.cost(x, y, *genes),
    )  # fmt: skip
    return search.run()


def our_summary(x: Array, y: Array) -> object:
    return str(lt.lm(lt.Samples(x, y)).summary())


def statsmodels_summary(x: Array, y: Array) -> object:
    return str(sm.OLS(y, sm.add_constant(x)).fit().summary())


def new_python(script: str) -> Work:
    return partial(subprocess.run, [sys.executable, "-c", script], check=True)


def contests() -> Iterator[tuple[str, str, str, Work, Work]]:
    for name, peer_name, ours, peer, targets in [
        (
            "100×100 cost grid",
            "numpy broadcasting",
            our_grid,
            broadcast_grid,
            {50: 10, 10**4: 1000},
        ),
        ("1000 descent steps", "numpy loop", our_descent, numpy_descent, {50: 4, 10**4: 10}),
        ("GA, lesson 6's settings", "PyGAD", our_genetic, pygad_genetic, {50: 8, 10**4: 8}),
        ("`lm` and summary", "statsmodels", our_summary, statsmodels_summary, {50: 3, 10**6: 2}),
    ]:
        for n, target in targets.items():
            x, y = fresh_columns(n)
            yield (
                f"{name}, n = {n:,}",
                peer_name,
                f"{target}×",
                partial(ours, x, y),
                partial(peer, x, y),
            )
    yield (
        "Start Python, import, fit a line",
        "statsmodels",
        "4×",
        new_python("import linreg_teach as lt; lt.lm(lt.Samples([1, 2, 4], [2, 7, 5])).slope"),
        new_python(
            "import statsmodels.api as sm; sm.OLS([2, 7, 5], sm.add_constant([1, 2, 4])).fit()"
        ),
    )


def against_peers() -> Iterator[list[str]]:
    yield ["Work", "Ours", "Peer", "Peer's time", "Speed-up", "Target"]
    for name, peer_name, target, ours, peer in contests():
        our_time, peer_time = seconds_each(ours, peer)
        ratio = peer_time / our_time
        times = f"{ratio:,.{0 if ratio >= 20 else 1 if ratio >= 1 else 2}f}×"
        yield [name, shown(our_time), peer_name, shown(peer_time), times, target]


def waits() -> Iterator[list[str]]:
    """Calls that have no peer, but for which a student waits."""
    calls: dict[str, Callable[[lt.Samples], object]] = {
        "`compare`": lambda data: repr(lt.compare(data)),
        "`repeat_sampling`": lambda data: repr(lt.repeat_sampling(data)),
        "`normal_equations`": lt.normal_equations,
        "`pseudoinverse`": lt.pseudoinverse,
        "`deming`": lambda data: lt.deming(data, 4),
        "Opening the descent lab": _open_lab,
        "Saving it as a .pdf": partial(_save_lab, "pdf"),
        "Saving it as a film": partial(_save_lab, "gif"),
    }
    yield ["Work", "n = 50", "n = 100,000"]
    for name, call in calls.items():
        works = [partial(_from_arrays, call, *fresh_columns(n)) for n in (50, 100_000)]
        yield [name, *map(shown, seconds_each(*works))]
    start = time.perf_counter()
    lt.check("gradient", model.gradient)
    first, (later,) = (
        time.perf_counter() - start,
        seconds_each(lambda: lt.check("cost", lambda *_: 1)),
    )
    yield ["`check`: first call; a wrong answer", f"{shown(first)}; {shown(later)}", ""]
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        seconds = timeit.timeit(lambda: launcher.main([folder, "--handouts"]), number=1)
    yield ["`--handouts` for the whole course", shown(seconds), ""]


def _from_arrays(call: Callable[[lt.Samples], object], x: Array, y: Array) -> object:
    return call(lt.Samples(x, y))


def _open_lab(data: lt.Samples) -> None:
    with closing(lt.labs.descent(data)) as lab:
        lab.still()


def _save_lab(kind: str, data: lt.Samples) -> None:
    lab = lt.labs.descent(data, alpha=1.3, steps=200)
    with closing(lab), tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        lab.save(f"{folder}/descent.{kind}")
