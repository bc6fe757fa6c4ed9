"""How a picture is described, and the two ways it is drawn: by matplotlib, and as live SVG."""
