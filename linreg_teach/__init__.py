"""Linear regression, taught with live labs."""

lazy from . import figures as figures
lazy from . import labs as labs
lazy from .basics.notation import use_notation as use_notation
lazy from .basics.results import Line as Line
lazy from .basics.results import Run as Run
lazy from .basics.samples import Samples as Samples
lazy from .datasets.reader import read_samples as read_samples
lazy from .datasets.reader import read_table as read_table
lazy from .datasets.shipped import load_dataset as load_dataset
lazy from .datasets.shipped import load_table as load_table
lazy from .exercises.checker import check as check
lazy from .exercises.declare import add_exercise as add_exercise
lazy from .exercises.help import hint as hint
lazy from .exercises.help import solution as solution
lazy from .exercises.own_path import path_of as path_of
lazy from .figures.comparison import compare as compare
lazy from .figures.source import show_source as show_source
lazy from .linear_model import lm as lm
lazy from .linear_model.penalised import lasso as lasso
lazy from .linear_model.penalised import ridge as ridge
lazy from .maths.closed_forms import normal_equations as normal_equations
lazy from .maths.closed_forms import pseudoinverse as pseudoinverse
lazy from .maths.deming import deming as deming
lazy from .maths.simulation import repeat_sampling as repeat_sampling
lazy from .maths.synthetic import make_samples as make_samples
lazy from .methods.curves import cross_validate as cross_validate
lazy from .methods.curves import polynomial as polynomial
lazy from .methods.genetic_algorithm import genetic_algorithm as genetic_algorithm
lazy from .methods.gradient_descent import gradient_descent as gradient_descent
lazy from .methods.measures import cost as cost
lazy from .methods.measures import cost_grid as cost_grid
lazy from .methods.measures import gradient as gradient
lazy from .methods.measures import residuals as residuals

__all__ = [name for name in dir() if not name.startswith("_")]
