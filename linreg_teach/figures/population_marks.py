"""How a population of lines looks on a map."""

from ..drawing import style
from ..drawing.panel import Mark, Panel
from ..drawing.ranges import inside
from ..drawing.style import Pen
from ..maths.evolution import Generation, Origin

# Its first generation and its last are both typical of the course's own sample.
FIRST_SEED = 3

CHILDREN = Pen(style.INK, "children", width=1.2, marker="o", size=8, fill=style.PAPER)
ELITES = Pen(style.PAPER, "elites", width=0.8, marker="s", size=9, fill=style.INK)
MUTANTS = Pen(style.INK, "mutants", width=0.8, marker="^", size=12, fill=style.BLUE)
FITTEST = Pen(style.INK, "fittest", width=1.2, marker="*", size=22, fill="#FFD21F")
PEN_FOR = {
    Origin.RANDOM: CHILDREN,
    Origin.CHILD: CHILDREN,
    Origin.ELITE: ELITES,
    Origin.MUTANT: MUTANTS,
}


def population(panel: Panel, generation: Generation) -> list[Mark]:
    """Those who are in view, each marked by its origin, and a star on the fittest."""
    marks, in_view = [], inside(panel.spans, generation.genes)
    for origin, pen in PEN_FOR.items():
        if len(genes := generation.genes[in_view & (generation.origins == origin.value)]):
            marks.append(panel.mark(pen, *genes.T))
    return [*marks, panel.mark(FITTEST, *generation.best)]
