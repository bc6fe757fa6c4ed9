"""The types that every part shares, and the checks of what users pass in."""
