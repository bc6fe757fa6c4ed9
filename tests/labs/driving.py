"""Work a lab through the messages that a browser would send, and read what it drew."""

import numpy as np

from linreg_teach.drawing.panel import Mark


def send(lab, **event):
    lab.view._handle_custom_msg({"id": "test", **event}, [])


def point(lab, panel_name, x, y, kind="press"):
    """A pointer event at (x, y) in the panel's own units."""
    (panel,) = (panel for panel in lab.picture.backdrop.panels if panel.name == panel_name)
    across, down = panel.to_pixels(x, y)
    send(lab, kind=kind, panel=panel_name, across=float(across), down=float(down))


def drag(lab, panel_name, start, end):
    point(lab, panel_name, *start)
    point(lab, panel_name, *end, kind="drag")
    point(lab, panel_name, *end, kind="release")


def play_to_end(lab):
    """Press Play, and return how many frames it showed after its first."""
    play = lab.controls["Play"]
    play.widget.click()
    for frames in range(2000):
        if not play.playing:
            return frames
        send(lab, kind="tick")
    raise AssertionError("Play never ended.")


def drawn(lab_or_picture, pen, panel_name=None):
    """The marks that a pen made, still or moving."""
    picture = getattr(lab_or_picture, "picture", lab_or_picture)
    return [
        mark
        for mark in [*picture.backdrop.marks, *picture.marks]
        if isinstance(mark, Mark) and mark.pen == pen and panel_name in (None, mark.panel.name)
    ]


def drawn_line(lab_or_picture, pen, panel_name="data"):
    """The (slope, intercept) of the one straight line that a pen made."""
    (mark,) = drawn(lab_or_picture, pen, panel_name)
    slope = float(np.diff(mark.y)[0] / np.diff(mark.x)[0])
    return slope, float(mark.y[0] - slope * mark.x[0])
