"""A fitted model as text, laid out as R prints it. Nothing here fits or draws."""
