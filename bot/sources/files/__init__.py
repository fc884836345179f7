"""Readers for the files that people upload."""
