"""The domain as plain functions and frozen dataclasses. docs/library.md lists what is public."""
