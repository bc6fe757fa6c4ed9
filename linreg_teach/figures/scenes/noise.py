"""Samples, each tied to the point of the true line from which noise moved it."""

from ...basics.samples import Recipe, Samples
from ...drawing import Backdrop, Picture, style
from ...drawing.layout import row
from ...drawing.panel import Panel
from ...drawing.ranges import padded
from ...drawing.text import equation, number, short_name
from ...maths.synthetic import exact_points, make_samples, recipe_for
from ..recipe_limits import noise_limits

MOST_N = 200
SHIFTS = style.GUIDE.but(label="moved by noise", dash=(), width=1, opacity=0.7)


class NoiseScene:
    def __init__(self, data: Samples) -> None:
        self.data, self.recipe = data, recipe_for(data)
        self.most_noise_x, self.most_noise_y = noise_limits(self.recipe)
        x, y = exact_points(self.recipe._replace(n=2))
        self.panel = panel = Panel(
            "data",
            row(None)[0],
            padded([x - 1.5 * self.most_noise_x, x + 1.5 * self.most_noise_x], 0.02),
            padded([y - 1.5 * self.most_noise_y, y + 1.5 * self.most_noise_y], 0.02),
            short_name(data.x_name),
            short_name(data.y_name),
        )
        self.backdrop = Backdrop(
            "Noisy samples, each joined to the point on the true line where it began.",
            [panel],
            [panel.line(style.TRUE_LINE, self.recipe.slope, self.recipe.intercept)],
            [style.SAMPLES, style.TRUE_LINE, SHIFTS],
        )

    def picture(self, recipe: Recipe) -> Picture:
        drawn = make_samples(*recipe)
        marks = [
            self.panel.segments(SHIFTS, *exact_points(recipe), drawn.x, drawn.y),
            self.panel.mark(style.SAMPLES, drawn.x, drawn.y),
        ]
        moves = [
            f"{direction} (sd {number(sd)})"
            for direction, sd in [("sideways", recipe.noise_x), ("up or down", recipe.noise_y)]
            if sd
        ]
        law = equation(recipe.slope, recipe.intercept, self.data.bowl).replace("h(x)", "y")
        effect = f"moved {' and '.join(moves)}" if moves else "left exactly on the line"
        caption = f"{recipe.n} points of {law}, each {effect}."
        if not self.data.recipe:
            caption += f"\nYour data's best line stands in for the truth, with n up to {MOST_N}."
        return Picture(self.backdrop, marks, caption)
