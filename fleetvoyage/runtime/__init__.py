"""What `serve` and `worker` are made of."""
