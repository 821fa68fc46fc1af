"""Threads and posts."""

from campaign import moved  # noqa: F401 - it keeps old import paths working
