"""The public calls that measure or search. Each checks its arguments and reports in words."""
