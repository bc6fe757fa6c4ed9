"""Scenes like the labs' own, each with one control, for the peers to draw.

Each shows at most 200 samples, as the labs do, and works out costs and fits on all of them.
"""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np

import linreg_teach as lt
from linreg_teach.basics.checks import Array
from linreg_teach.drawing.data_plot import shown_rows
from linreg_teach.maths import model

Update = Callable[[Any], None]
AXIS, ENDS, INTERCEPT = np.linspace(-10, 10, 100), np.array([-0.2, 1.2]), 0.5


def shown(data: lt.Samples) -> tuple[Array, Array]:
    rows = shown_rows(data)
    return data.x[rows], data.y[rows]


class Scene:
    """Each `on_` method fills an empty figure, and returns what to do with the control's value."""

    def __init__(self, data: lt.Samples, control: Any) -> None:
        self.data, self.control = data, control
        self.x, self.y = shown(data)

    def grid(self, axis: Array = AXIS) -> Array:
        return self.data.bowl.cost(axis, axis[:, np.newaxis])

    def on_matplotlib(self, figure: Any) -> Update:
        raise NotImplementedError

    def on_plotly(self, figure: Any) -> Update:
        raise NotImplementedError


class Line(Scene):
    """A slider moves a line, its residuals and its point on a cost map."""

    def __init__(self, data: lt.Samples) -> None:
        slider = widgets.FloatSlider(2, min=-10, max=10, step=0.05, description="slope")
        slider.layout.width = "450px"
        super().__init__(data, slider)

    def residuals(self, slope: float) -> tuple[Array, Array]:
        heights = [self.y, model.predict(self.x, slope, INTERCEPT), self.y * np.nan]
        return np.repeat(self.x, 3), np.column_stack(heights).ravel()

    def cost(self, slope: float) -> float:
        return model.cost(self.data.x, self.data.y, slope, INTERCEPT)

    def on_matplotlib(self, figure: Any) -> Update:
        plot, contours = figure.subplots(1, 2)
        plot.set(ylim=(-1, 7), xlabel="x", ylabel="y")
        _, line, misses = plot.plot(self.x, self.y, ".", ENDS, ENDS, "-", [], [], "-")
        contours.contourf(AXIS, AXIS, self.grid(), 9)
        (point,) = contours.plot(0, INTERCEPT, "o")

        def move(slope: float) -> None:
            line.set_ydata(model.predict(ENDS, slope, INTERCEPT))
            misses.set_data(*self.residuals(slope))
            point.set_xdata([slope])
            plot.set_title(f"J = {self.cost(slope):.3f}")

        return move

    def on_plotly(self, figure: Any) -> Update:
        figure.set_subplots(cols=2).update_yaxes(range=(-1, 7), col=1)
        figure.add_scatter(x=ENDS, mode="lines").add_scatter(mode="lines")
        figure.add_scatter(y=[INTERCEPT], row=1, col=2)
        line, misses, point = figure.data
        figure.add_scatter(x=self.x, y=self.y, mode="markers")
        figure.add_contour(x=AXIS, y=AXIS, z=self.grid(), ncontours=9, showscale=False, xaxis="x2")
        figure.data[-1].yaxis = "y2"

        def move(slope: float) -> None:
            line.y, point.x = model.predict(ENDS, slope, INTERCEPT), [slope]
            misses.x, misses.y = self.residuals(slope)
            figure.layout.title = f"J = {self.cost(slope):.3f}"

        return move


class Zoom(Line):
    """A switch gives the same cost map other ranges and contours."""

    def __init__(self, data: lt.Samples) -> None:
        super().__init__(data)
        self.control = widgets.Checkbox(description="zoom")

    def on_matplotlib(self, figure: Any) -> Update:
        super().on_matplotlib(figure)(2)
        contours = figure.axes[1]

        def zoom(near: bool) -> None:
            axis = AXIS / 2 if near else AXIS
            contours.collections[0].remove()
            contours.contourf(axis, axis, self.grid(axis), 9)
            contours.set(xlim=axis[[0, -1]], ylim=axis[[0, -1]])

        return zoom

    def on_plotly(self, figure: Any) -> Update:
        super().on_plotly(figure)(2)

        def zoom(near: bool) -> None:
            axis = AXIS / 2 if near else AXIS
            figure.data[-1].update(x=axis, y=axis, z=self.grid(axis))

        return zoom


class Menu(Scene):
    """A menu gives one panel other samples, axes and a best line."""

    def __init__(self, data: lt.Samples) -> None:
        options = {"given": data, "cars": lt.load_dataset("cars")}
        super().__init__(data, widgets.Dropdown(options=options, description="data"))

    @staticmethod
    def best_line(data: lt.Samples) -> tuple[Array, Array]:
        ends = np.array([data.x.min(), data.x.max()])
        return ends, model.predict(ends, *data.bowl.best)

    def on_matplotlib(self, figure: Any) -> Update:
        plot = figure.subplots()
        samples, line = plot.plot([], [], ".", [], [], "-")

        def choose(data: lt.Samples) -> None:
            samples.set_data(*shown(data))
            line.set_data(*self.best_line(data))
            plot.set(xlabel=data.x_name, ylabel=data.y_name)
            plot.relim()
            plot.autoscale_view()

        return choose

    def on_plotly(self, figure: Any) -> Update:
        samples, line = figure.add_scatter(mode="markers").add_scatter(mode="lines").data

        def choose(data: lt.Samples) -> None:
            (samples.x, samples.y), (line.x, line.y) = shown(data), self.best_line(data)
            figure.layout.xaxis.title.text, figure.layout.yaxis.title.text = (
                data.x_name,
                data.y_name,
            )

        return choose
