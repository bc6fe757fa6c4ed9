"""Still pictures, and the plotly heatmap and surface."""

lazy from .data import anscombe as anscombe
lazy from .data import residuals as residuals
lazy from .data import samples as samples
lazy from .intervals import bands as bands
lazy from .intervals import beside_r as beside_r
lazy from .plotly_heatmap import heatmap as heatmap
lazy from .plotly_surface import surface as surface
lazy from .repeats import redrawn as redrawn
lazy from .residual_plots import diagnostics as diagnostics
lazy from .runs import cost_against_work as cost_against_work
lazy from .runs import cost_history as cost_history
lazy from .runs import fitted_line as fitted_line
lazy from .runs import path_map as path_map
lazy from .sweeps import film_strip as film_strip

__all__ = [name for name in dir() if not name.startswith("_")]
__dir__ = __all__.copy  # Tab must not offer the modules as well.
