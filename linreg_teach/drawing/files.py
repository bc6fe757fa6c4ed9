"""Write pictures and films to files."""

import io
import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

from PIL import Image

STILL_KINDS = (".png", ".svg", ".pdf")
# The last frame stays for a moment before the film begins again.
LAST_FRAME_MS = 2000


def checked_path(path: object, kinds: Collection[str]) -> Path:
    """Refuses a path before any time is spent on painting."""
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in kinds:
        raise ValueError(f"Give the name of a file that ends in {', '.join(kinds)}, not {path!r}.")
    if not (file := Path(path).expanduser()).parent.is_dir():
        raise ValueError(f"There is no folder {str(file.parent)!r}. Make it first.")
    return file


def write(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise ValueError(f"{file} cannot be written: {error.strerror}.") from None


def gif_of(images: Iterable[Image.Image], durations_ms: list[int], shows_progress: bool) -> bytes:
    """A progress bar shows only if it takes more than a second."""
    from tqdm import tqdm

    bar = {"file": sys.stdout, "unit": "frame", "delay": 1, "disable": not shows_progress}
    counted = tqdm(images, "Painting", len(durations_ms), **bar)
    # Pictures have few colours, so the quickest palette is good enough.
    frames = (image.quantize(256, Image.Quantize.FASTOCTREE) for image in counted)
    timing = {"duration": [*durations_ms[:-1], LAST_FRAME_MS], "loop": 0}
    next(frames).save(file := io.BytesIO(), "gif", save_all=True, append_images=frames, **timing)
    return file.getvalue()
