"""One scene for each picture of the course. A lab and its still share the scene."""
