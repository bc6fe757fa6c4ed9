import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

import linreg_teach as lt
from tests.labs.driving import frame

DATA = lt.make_samples()


def pixels(image):
    above_caption = (0, 0, image.width, image.width * 420 / 960)
    return np.asarray(image.convert("RGB").resize((480, 210), box=above_caption), float)


def test_a_film_holds_every_frame_of_play_and_leaves_the_lab_alone(tmp_path):
    lab = lt.labs.descent(lt.Samples([-1, 1, -1, 1], [0, 1, 1, 2]), alpha=0.9, steps=3)
    before = frame(lab), lab.settings
    lab.save(file := tmp_path / "descent.GIF")
    assert (frame(lab), lab.settings) == before
    with Image.open(file) as gif:
        film = [(image.info["duration"], pixels(image)) for image in ImageSequence.Iterator(gif)]
    assert [duration for duration, _ in film] == [150] * frame(lab)["playUntil"] + [2000]
    for step in (0, 1):
        lab.set(steps=step)
        still = pixels(Image.open(io.BytesIO(lab.picture.png())))
        assert np.argmin([abs(still - shown).mean() for _, shown in film]) == step


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_labs_and_figures_save_in_the_same_way(tmp_path, kind, start):
    for shown in (lt.labs.sweep(DATA, frame=4), lt.figures.residuals(DATA), lt.compare(DATA)):
        shown.save(file := tmp_path / f"picture.{kind}")
        assert file.read_bytes().startswith(start)


def test_a_saved_picture_has_its_caption_and_no_note_about_stills(tmp_path):
    lab, file = lt.labs.sweep(DATA, frame=4), tmp_path / "sweep.png"
    for caption, lines in [(True, lab.picture.caption.splitlines()), (False, [])]:
        lab.save(file, caption)
        saved, wanted = (
            Image.open(f).convert("L") for f in (file, io.BytesIO(lab.picture.png(lines)))
        )
        assert saved.size == wanted.size != Image.open(io.BytesIO(lab.still())).size
        assert np.abs(np.subtract(saved, wanted, dtype=int)).mean() < 0.1


@pytest.mark.parametrize(
    ("name", "words"),
    [("a.gif", "no Play button"), ("a.ipynb", "ends in .gif, .png"), ("absent/a.png", "no folder")],
)
def test_a_file_that_cannot_be_written_is_explained(tmp_path, name, words):
    with pytest.raises(ValueError, match=words):
        lt.labs.warm_up(DATA).save(tmp_path / name)
    assert not list(tmp_path.iterdir())
