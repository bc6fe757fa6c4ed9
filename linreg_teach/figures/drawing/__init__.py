"""How a picture is described, and the two ways it is drawn: as PNG and as moving SVG."""
