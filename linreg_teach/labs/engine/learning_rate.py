"""The learning rates that a slider offers."""

from collections.abc import Callable

from ... import drawing as draw
from ...maths.bowl import Bowl
from ...maths.descent import usual_alpha

PAST_THE_LIMIT = 1.25


def learning_rates(bowl: Bowl) -> tuple[list[float], float, Callable[[float], str]]:
    """A slider's values, start and text: round rates on both sides of the limit, and the limit."""
    limit = bowl.alpha_limit
    rates = draw.round_steps((0, PAST_THE_LIMIT * limit), 200)[1:].tolist()
    step = rates[0]
    # A typed rate must lie between the ends, so the lowest value is far below the first step.
    values = sorted([step / 10, limit, *(rate for rate in rates if abs(rate / limit - 1) > 1e-3)])

    def text(alpha: float) -> str:
        if alpha == limit:
            return draw.number(alpha, 4)
        return draw.stepped(alpha, min(alpha, step))

    return values, usual_alpha(bowl), text
