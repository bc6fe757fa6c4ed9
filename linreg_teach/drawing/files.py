"""Write pictures and films to files."""

import io
import os
import sys
from collections.abc import Collection, Iterable
from heapq import nlargest
from pathlib import Path
from typing import Any

from PIL import Image
lazy from tqdm import tqdm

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


def with_palette(image: Image.Image) -> Image.Image:
    """Keep the 256 commonest colours, which makes a file a third of the size.

    Pillow's quick palette would merge the pale bands of a cost map.
    """
    sparse = image.resize((image.width // 2, image.height // 2), Image.Resampling.NEAREST)
    counts: Any = sparse.getcolors(sparse.width * sparse.height)
    colours = [*colour for _, colour in nlargest(256, counts)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    reduced = image.quantize(palette=palette, dither=Image.Dither.NONE)
    # Pillow matches colours only roughly, and would leave the paper a little grey.
    paper: Any = reduced.getpixel((0, 0))
    colours[3 * paper : 3 * paper + 3] = 255, 255, 255
    reduced.putpalette(colours)
    return reduced


def gif_of(images: Iterable[Image.Image], durations_ms: list[int], shows_progress: bool) -> bytes:
    """A progress bar shows only if it takes more than a second."""
    bar = {"file": sys.stdout, "unit": "frame", "delay": 1, "disable": not shows_progress}
    counted = tqdm(images, "Painting", len(durations_ms), **bar)
    frames = map(with_palette, counted)
    timing = {"duration": [*durations_ms[:-1], LAST_FRAME_MS], "loop": 0}
    next(frames).save(file := io.BytesIO(), "gif", save_all=True, append_images=frames, **timing)
    return file.getvalue()
