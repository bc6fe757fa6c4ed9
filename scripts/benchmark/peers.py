"""The three usual ways to put a control on a picture, and the least that any way must do."""

from typing import Any

import ipywidgets as widgets

from .peer_scenes import Scene, Update

INCHES = (9.6, 4.2)


def _follow(scene: Scene, update: Update, picture: Any) -> Any:
    update(scene.control.value)
    scene.control.observe(lambda change: update(change.new), "value")
    return widgets.VBox([scene.control, picture])


def interact(scene: Scene) -> None:
    from matplotlib import pyplot

    def draw(value: object) -> None:
        scene.on_matplotlib(pyplot.figure(figsize=INCHES))(value)
        pyplot.show()

    widgets.interact(draw, value=scene.control)


def ipympl(scene: Scene) -> Any:
    from matplotlib import pyplot

    pyplot.switch_backend("module://ipympl.backend_nbagg")
    with pyplot.ioff():
        figure = pyplot.figure(figsize=INCHES)
    change = scene.on_matplotlib(figure)

    def update(value: object) -> None:
        change(value)
        figure.canvas.draw_idle()

    return _follow(scene, update, figure.canvas)


def plotly(scene: Scene) -> Any:
    from plotly.graph_objects import FigureWidget

    figure = FigureWidget(layout={"height": 420, "showlegend": False, "uirevision": True})
    change = scene.on_plotly(figure)

    def update(value: object) -> None:
        with figure.batch_update():
            change(value)

    return _follow(scene, update, figure)


def floor(scene: Scene) -> Any:
    """A bare round trip: a slider moves one dot."""
    dot = widgets.HTML().add_class("floor")

    def update(value: Any) -> None:
        dot.value = (
            f'<svg width="400" height="40"><circle cx="{200 + 19 * value}" cy="20" r="6"/></svg>'
        )

    return _follow(scene, update, dot)
