"""One module for each lesson. Each lists its exercises in EXERCISES."""
