"""The usual ways to put a slider on a picture, each drawing a scene like the labs' own.

Each shows at most 200 samples, as the labs do, and works out the cost on all of them.
"""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np

from linreg_teach.maths import model
from linreg_teach.maths.checks import Array
from linreg_teach.maths.samples import Samples

AXIS, ENDS, INTERCEPT = np.linspace(-10, 10, 100), np.array([-0.2, 1.2]), 0.5


class Scene:
    def __init__(self, data: Samples) -> None:
        self.data = data
        every = max(len(data) // 200, 1)
        self.x, self.y = data.x[::every], data.y[::every]
        self.grid = data.bowl.cost(AXIS, AXIS[:, np.newaxis])
        self.slider = widgets.FloatSlider(2, min=-10, max=10, step=0.05, description="slope")
        self.slider.layout.width = "450px"

    def follow(self, move: Callable[[float], None], picture: Any) -> Any:
        move(self.slider.value)
        self.slider.observe(lambda change: move(change.new), "value")
        return widgets.VBox([self.slider, picture])

    def residuals(self, slope: float) -> tuple[Array, Array]:
        heights = [self.y, model.predict(self.x, slope, INTERCEPT), self.y * np.nan]
        return np.repeat(self.x, 3), np.column_stack(heights).ravel()

    def cost(self, slope: float) -> float:
        return model.cost(self.data.x, self.data.y, slope, INTERCEPT)

    def on_matplotlib(self, figure: Any) -> Callable[[float], None]:
        plot, contours = figure.subplots(1, 2)
        plot.set(ylim=(-1, 7), xlabel="x", ylabel="y")
        _, line, misses = plot.plot(self.x, self.y, ".", ENDS, ENDS, "-", [], [], ":")
        contours.contourf(AXIS, AXIS, self.grid, 9)
        (point,) = contours.plot(0, INTERCEPT, "o")

        def move(slope: float) -> None:
            line.set_ydata(model.predict(ENDS, slope, INTERCEPT))
            misses.set_data(*self.residuals(slope))
            point.set_xdata([slope])
            plot.set_title(f"J = {self.cost(slope):.3f}")

        return move


def interact(data: Samples) -> None:
    from matplotlib import pyplot

    scene = Scene(data)

    def draw(slope: float) -> None:
        scene.on_matplotlib(pyplot.figure(figsize=(9.6, 4.2)))(slope)
        pyplot.show()

    widgets.interact(draw, slope=scene.slider)


def ipympl(data: Samples) -> Any:
    from matplotlib import pyplot

    pyplot.switch_backend("module://ipympl.backend_nbagg")
    with pyplot.ioff():
        figure = pyplot.figure(figsize=(9.6, 4.2))
    scene = Scene(data)
    move_marks = scene.on_matplotlib(figure)

    def move(slope: float) -> None:
        move_marks(slope)
        figure.canvas.draw_idle()

    return scene.follow(move, figure.canvas)


def plotly(data: Samples) -> Any:
    from plotly.graph_objects import FigureWidget
    from plotly.subplots import make_subplots

    scene, figure = Scene(data), FigureWidget(make_subplots(cols=2))
    figure.update_layout(height=420, showlegend=False, yaxis_range=(-1, 7))
    figure.add_scatter(x=ENDS, mode="lines").add_scatter(mode="lines", line_dash="dot")
    figure.add_scatter(y=[INTERCEPT], row=1, col=2)
    line, misses, point = figure.data
    figure.add_scatter(x=scene.x, y=scene.y, mode="markers")
    figure.add_contour(x=AXIS, y=AXIS, z=scene.grid, ncontours=9, showscale=False, row=1, col=2)

    def move(slope: float) -> None:
        with figure.batch_update():
            line.y, point.x = model.predict(ENDS, slope, INTERCEPT), [slope]
            misses.x, misses.y = scene.residuals(slope)
            figure.layout.title = f"J = {scene.cost(slope):.3f}"

    return scene.follow(move, figure)


def plotly_3d(data: Samples) -> Any:
    from plotly.graph_objects import FigureWidget

    scene, figure = Scene(data), FigureWidget(layout={"height": 420, "uirevision": True})
    figure.add_surface(x=AXIS, y=AXIS, z=scene.grid, showscale=False)
    ball = figure.add_scatter3d(y=[INTERCEPT], mode="markers").data[1]

    def move(slope: float) -> None:
        with figure.batch_update():
            ball.x, ball.z = [slope], [scene.cost(slope)]

    return scene.follow(move, figure)
