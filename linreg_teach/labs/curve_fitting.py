"""What the labs of lessons 14 and 15 that fit a polynomial share."""

import numpy as np

from .. import drawing as draw
from ..basics.checks import Array
from ..basics.samples import Samples, require_samples, require_varying_x

MOST_DEGREE = 12
MOST_TRAINING, MOST_TEST = 100, 200

TRAINING_POINTS = draw.SAMPLES.but(label="training set", size=12)
TEST_POINTS = draw.Pen(draw.ORANGE, "test set", width=1.2, marker="^", size=7)
FITTED_CURVE = draw.Pen(draw.GREEN, "fitted curve", width=3.5)
TRAINING_ERROR = draw.Pen(draw.BLUE, width=3)
TEST_ERROR = draw.Pen(draw.ORANGE, width=3)


def training_and_test(data: Samples, test: Samples | None) -> tuple[Samples, Samples, str]:
    """The two sets, and a sentence for the caption unless they are just what was given."""
    given = len(require_varying_x(data))
    if test is not None:
        test = require_samples(test).counted_like(data)
        if given <= MOST_TRAINING and len(test) <= MOST_TEST:
            return data, test, ""
        training, test = draw.shown_subset(data, MOST_TRAINING), draw.shown_subset(test, MOST_TEST)
    elif given == 2:
        return data, data, " With only two points, the test set is the training set."
    else:
        # Both ends of x are in the training set, so the test error involves no extrapolation.
        ends = [data.x.argmin(), data.x.argmax()]
        drawn = np.random.default_rng(0).choice(given, min(given, MOST_TRAINING + MOST_TEST), False)
        rows = np.array(list(dict.fromkeys([*ends, *drawn])))
        cut = min((given + 1) // 2, MOST_TRAINING)
        training, test = data.subset(rows[:cut]), data.subset(rows[cut : cut + MOST_TEST])
    return training, test, f" The lab trains on {len(training)} points and tests on {len(test)}."


def curve_plot(data: Samples, box: draw.Box, title: str, *others: Samples) -> draw.DataPlot:
    """With room for a curve to swing above and below the points."""
    x, y = np.hstack([(part.x, part.y) for part in (data, *others)])
    return draw.DataPlot(data, box, title, draw.padded(x, 0.04), draw.padded(y, 0.3))


def error_range(training: Samples, test: Samples, errors: Array) -> draw.Span:
    """For a logarithmic axis: from below these errors to well above that of a level line."""
    y = np.append(training.y, test.y)
    level = float(np.mean((y - training.y.mean()) ** 2)) if np.ptp(y) else 1
    return max(float(errors.min()) / 2, level / 1000), level * 10


def error_marks(
    panel: draw.Panel, x: Array, training: Array, test: Array, now: int
) -> list[draw.Mark]:
    """Both errors against x, with a marker at position `now`."""
    low, high = panel.y_range
    marks = []
    for line, marker, errors in [
        (TRAINING_ERROR, TRAINING_POINTS.but(size=15), training),
        (TEST_ERROR, TEST_POINTS.but(size=15, fill=draw.ORANGE), test),
    ]:
        marks.append(panel.mark(line, x, np.maximum(errors, low / 10)))
        marks.append(panel.mark(marker, x[now], np.clip(errors[now], low, high)))
    return marks
