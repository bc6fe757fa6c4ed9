"""lm, and its summary laid out as R lays it out. The numbers come from maths/linear_model.py."""
