"""Live labs: controls wired to a picture."""

lazy from .ball_lab import ball as ball
lazy from .bias_variance_lab import bias_variance as bias_variance
lazy from .degree_lab import degree as degree
lazy from .descent_lab import descent as descent
lazy from .fit_by_hand_lab import fit_by_hand as fit_by_hand
lazy from .fit_by_hand_lab import squares as squares
lazy from .folds_lab import folds as folds
lazy from .genetic_lab import genetic as genetic
lazy from .groups_lab import groups as groups
lazy from .landscape_lab import landscape as landscape
lazy from .move_points_lab import move_points as move_points
lazy from .noise_lab import noise as noise
lazy from .outliers_lab import outliers as outliers
lazy from .penalty_lab import penalty as penalty
lazy from .plane_lab import plane as plane
lazy from .r_squared_lab import r_squared as r_squared
lazy from .race_lab import race as race
lazy from .ridge_curve_lab import ridge_curve as ridge_curve
lazy from .sampling_lab import sampling as sampling
lazy from .shift_x_lab import shift_x as shift_x
lazy from .standard_error_lab import standard_error as standard_error
lazy from .sweep_lab import sweep as sweep
lazy from .two_valleys_lab import two_valleys as two_valleys
lazy from .warm_up_lab import warm_up as warm_up
lazy from .your_data_lab import your_data as your_data

__all__ = [name for name in dir() if not name.startswith("_")]
__dir__ = __all__.copy  # Tab must not offer the modules as well.
