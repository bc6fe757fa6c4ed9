"""The small public data sets that ship with the course. Each is a file in tables/."""

from collections.abc import Collection
from importlib.resources import files
from typing import Any

import numpy as np
lazy import pandas as pd

from ..basics.samples import Samples

QUARTET = tuple(f"anscombe_{number}" for number in range(1, 5))
DATASETS = ("cars", "trees", "faithful", "us_population", *QUARTET)

# The numbers are those of R's packages datasets and MASS, whose help pages give these sources.
CREDITS = {
    "cars": "Stopping distances of cars in the 1920s. "
    "Ezekiel (1930), Methods of Correlation Analysis.",
    "trees": "Felled black cherry trees. "
    "Ryan, Joiner and Ryan (1976), The Minitab Student Handbook.",
    "faithful": "Eruptions of the Old Faithful geyser. "
    "Härdle (1991), Smoothing Techniques with Implementation in S.",
    "us_population": "The United States census, 1790 to 1970. "
    "McNeil (1977), Interactive Data Analysis.",
    "phones": "Telephone calls in Belgium, 1950 to 1973. "
    "Rousseeuw and Leroy (1987), Robust Regression and Outlier Detection.",
    "iris": "Flowers of three species of iris, measured by Anderson (1935). "
    "Fisher (1936), The use of multiple measurements in taxonomic problems.",
    "mtcars": "Road tests of 32 cars, from Motor Trend magazine of 1974. "
    "Henderson and Velleman (1981), Building multiple regression models interactively.",
    "mcycle": "The acceleration of a head in a simulated motorcycle accident. Silverman (1985), "
    "Some aspects of the spline smoothing approach to non-parametric curve fitting.",
    "USJudgeRatings": "Lawyers' ratings of 43 state judges in the United States. "
    "New Haven Register (1977), 14 January.",
} | dict.fromkeys(
    QUARTET, "One of Anscombe's quartet. Anscombe (1973), Graphs in statistical analysis."
)

# The columns keep R's names, so that a formula from a textbook works unchanged.
UNITS = {
    "phones": {"year": "year, after 1900", "calls": "calls (millions)"},
    "iris": {
        "Sepal.Length": "sepal length (cm)",
        "Sepal.Width": "sepal width (cm)",
        "Petal.Length": "petal length (cm)",
        "Petal.Width": "petal width (cm)",
        "Species": "species",
    },
    "mtcars": {
        "mpg": "fuel economy (miles per US gallon)",
        "cyl": "number of cylinders",
        "disp": "displacement (cubic in)",
        "hp": "power (horsepower)",
        "drat": "rear axle ratio",
        "wt": "mass (1000 lb)",
        "qsec": "time for a quarter mile (s)",
        "vs": "engine (0 V-shaped, 1 straight)",
        "am": "transmission (0 automatic, 1 manual)",
        "gear": "number of forward gears",
        "carb": "number of carburettors",
    },
    "trees": {"Girth": "diameter (in)", "Height": "height (ft)", "Volume": "timber (cubic ft)"},
    "mcycle": {"times": "time after impact (ms)", "accel": "acceleration (g)"},
    "USJudgeRatings": {
        "CONT": "number of contacts of lawyer with judge",
        "INTG": "integrity (rating)",
        "DMNR": "demeanour (rating)",
        "DILG": "diligence (rating)",
        "CFMG": "managing the flow of cases (rating)",
        "DECI": "prompt decisions (rating)",
        "PREP": "preparation for trial (rating)",
        "FAMI": "familiarity with the law (rating)",
        "ORAL": "sound oral rulings (rating)",
        "WRIT": "sound written rulings (rating)",
        "PHYS": "physical ability (rating)",
        "RTEN": "worthy of retention (rating)",
    },
}


def load_dataset(name: str) -> Samples:
    """One of "cars", "trees", "faithful", "us_population", or "anscombe_1" to "anscombe_4"."""
    header, *rows = _file(name, DATASETS).read_text(encoding="utf-8").splitlines()
    x_name, *_, y_name = (UNITS.get(name, {}).get(column, column) for column in header.split(","))
    x, *_, y = np.loadtxt(rows, delimiter=",", unpack=True)
    return Samples(x, y, x_name, y_name, origin=CREDITS[name])


def load_table(name: str) -> Any:
    """A DataFrame: "phones", "iris", "mtcars", "trees", "mcycle" or "USJudgeRatings".

    Its `.attrs["units"]` says what each column measures, and `.attrs["credit"]` gives the source.
    """

    with _file(name, UNITS).open("rb") as file:
        table = pd.read_csv(file, index_col=0 if name == "mtcars" else None)
    table.attrs.update(units=dict(UNITS[name]), credit=CREDITS[name])
    return table


def _file(name: str, known: Collection[str]) -> Any:
    if isinstance(name, str) and name in known:
        return files(__package__).joinpath("tables", f"{name}.csv")
    if isinstance(name, str) and name in CREDITS:
        raise ValueError(f'Write lt.load_{"table" if name in UNITS else "dataset"}("{name}").')
    raise ValueError(f"There is no data set called {name!r}. Try one of: {', '.join(known)}.")
