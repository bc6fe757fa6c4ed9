"""lt.lm: fitting as R does. A package named lm would hide the function of that name."""
