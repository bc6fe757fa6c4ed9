"""Work a lab through the messages that a browser would send, and read what it drew."""

import json
from itertools import count

import numpy as np

import linreg_teach as lt
from linreg_teach.drawing.panel import Mark
from tests.cases import as_table

_senders = map(str, count())

# For each lab that takes a table: its arguments, from the names of the columns of `as_table`.
TABLE_LABS = {
    "groups": lambda y, x, other, kind: {"y": y, "x": x, "group": kind},
    "plane": lambda y, x, other, kind: {"y": y, "x": [x, other]},
}


def opened(build, data, **settings):
    """Any lab on these Samples. A lab that takes a table also opens on one like `as_table`'s."""
    if build.__name__ not in TABLE_LABS:
        return build(data, **settings)
    table = as_table(data) if isinstance(data, lt.Samples) else data
    return build(table, **TABLE_LABS[build.__name__](*table), **settings)


def send(lab, *events, lost=False):
    """One message with these events, from a browser that has sent nothing else."""
    numbered = [{"number": 1, **event} for event in events]
    message = {"sender": next(_senders), "number": 1, "events": numbered, "somethingWasLost": lost}
    lab.view.channel._handle_custom_msg(message, [])


def act(lab, keyword, kind, value=None):
    send(lab, {"kind": kind, "control": list(lab.controls).index(keyword), "value": value})


def frame(lab):
    """What the browser was last sent."""
    return json.loads(lab.view.channel.frame)


def point(lab, panel_name, x, y, kind="press"):
    """A pointer event at (x, y) in the panel's own units."""
    (panel,) = (panel for panel in lab.picture.backdrop.panels if panel.name == panel_name)
    (keyword,) = (name for name, control in lab.controls.items() if control.panel == panel_name)
    act(lab, keyword, kind, [float(pixels) for pixels in panel.to_pixels(x, y)])


def drag(lab, panel_name, start, end):
    point(lab, panel_name, *start)
    point(lab, panel_name, *end, kind="drag")
    point(lab, panel_name, *end, kind="release")


def play_to_end(lab):
    """Show every frame of Play from its first, and return how many followed that one."""
    play = lab.controls["play"]
    keyword = next(name for name, control in lab.controls.items() if control is play.slider)
    for index in range(frame(lab)["playUntil"] + 1):
        act(lab, keyword, "set", index)
    return index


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
