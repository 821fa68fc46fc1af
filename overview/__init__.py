"""Pages that draw on several apps: the home pages, search, the feed, the guides, and how a campaign is doing."""
