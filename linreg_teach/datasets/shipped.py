"""The small public data sets that ship with the course. Each is a two-column file in tables/."""

from importlib.resources import files

import numpy as np

from ..basics.samples import Samples

QUARTET = tuple(f"anscombe_{number}" for number in range(1, 5))

# The numbers are those of R's datasets package, and the sources those that its help pages give.
CREDITS = {
    "cars": "Stopping distances of cars in the 1920s. "
    "Ezekiel (1930), Methods of Correlation Analysis.",
    "trees": "Felled black cherry trees. "
    "Ryan, Joiner and Ryan (1976), The Minitab Student Handbook.",
    "faithful": "Eruptions of the Old Faithful geyser. "
    "Härdle (1991), Smoothing Techniques with Implementation in S.",
    "us_population": "The United States census, 1790 to 1970. "
    "McNeil (1977), Interactive Data Analysis.",
} | dict.fromkeys(
    QUARTET, "One of Anscombe's quartet. Anscombe (1973), Graphs in statistical analysis."
)


def load_dataset(name: str) -> Samples:
    """One of "cars", "trees", "faithful", "us_population", or "anscombe_1" to "anscombe_4"."""
    if not isinstance(name, str) or name not in CREDITS:
        raise ValueError(f"There is no data set called {name!r}. Try one of: {', '.join(CREDITS)}.")
    table = files(__package__).joinpath("tables", f"{name}.csv")
    header, *rows = table.read_text(encoding="utf-8").splitlines()
    x_name, y_name = header.split(",")
    x, y = np.loadtxt(rows, delimiter=",", unpack=True)
    return Samples(x, y, x_name, y_name, origin=CREDITS[name])
