"""Any samples with their best line, and where they came from."""

from ...basics.samples import ConstantXError, Samples
from ...basics.wording import counted
from ...drawing import Backdrop, Picture, style
from ...drawing.data_plot import DataPlot
from ...drawing.layout import row
from ...drawing.text import equation, fixed
from ...maths.bowl import Bowl


def fit_summary(bowl: Bowl, n: int) -> str:
    explained = f", R² = {fixed(bowl.r_squared, 3)}" if bowl.sd_y else ""
    return (
        f"The best line through {counted(n, 'sample')} is {equation(*bowl.best, bowl)}{explained}."
    )


def with_best_line(data: Samples) -> Picture:
    plot = DataPlot(data, row(None)[0])
    marks, legend, verdict = plot.samples(), [style.SAMPLES], str(ConstantXError(data))
    if data.bowl.sd_x:
        marks.insert(0, plot.line(style.BEST_LINE, *data.bowl.best))
        legend.append(style.BEST_LINE)
        verdict = fit_summary(data.bowl, len(data))
    description = f"{data.y_name} against {data.x_name}, with the best line."
    backdrop = Backdrop(description, [plot.panel], marks, legend)
    return Picture(backdrop, caption=f"{verdict}\n{data.origin}".rstrip())
