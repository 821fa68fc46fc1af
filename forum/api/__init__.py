"""Threads and posts, for programs."""
