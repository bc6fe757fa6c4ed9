"""What every lab is built from: controls, and the Lab that wires them to a picture."""

from .controls import Button, Choice, Control, Play, Reseed, Switch
from .dragging import Drag, MovablePoints, Point, Pointer, Turn
from .lab import Lab, needs_varying_x
from .line import LineControls
from .slider import FrameSlider, Slider

__all__ = [
    "Button", "Choice", "Control", "Drag", "FrameSlider", "Lab", "LineControls", "MovablePoints",
    "Play", "Point", "Pointer", "Reseed", "Slider", "Switch", "Turn", "needs_varying_x",
]  # fmt: skip
