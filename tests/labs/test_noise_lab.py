import numpy as np
import pytest

import linreg_teach as lt


@pytest.mark.parametrize("noise", [{}, {"noise_x": 0}, {"noise_y": 0}])
def test_the_caption_gives_the_typical_vertical_distance_from_the_true_line(noise):
    drawn = lt.make_samples(**noise)
    distance = np.sqrt(np.mean((5 * drawn.x + 0.2 - drawn.y) ** 2))
    assert f"is {distance:.3f}." in lt.labs.noise(lt.make_samples(), **noise).picture.caption


def test_without_noise_the_caption_says_so():
    lab = lt.labs.noise(lt.make_samples(), noise_x=0, noise_y=0)
    assert "All 50 data points lie on the true line y = 5.00x + 0.200." in lab.picture.caption
