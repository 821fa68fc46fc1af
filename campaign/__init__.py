"""The kernel: members, the write path, events, waiting rows, fair dice, jobs and visibility."""
