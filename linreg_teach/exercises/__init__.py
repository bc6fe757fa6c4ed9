"""Exercises: small declarations, and one checker that names the mistake."""
