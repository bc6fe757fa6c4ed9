"""Tools for working on the project. Run one with: python -m scripts.NAME"""
