"""What a webhook is, and what it sends. Its services, selectors, pages and API stand with the others."""
