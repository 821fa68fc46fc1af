"""The floor: the least that Django can do to show 25 stored posts to a signed-in reader."""
