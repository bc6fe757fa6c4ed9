"""Real data: the sets that ship with the course, and a reader for your own files."""
