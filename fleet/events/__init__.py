from fleet.events import catalog, corrections, formations, founding, guests, sheet, succession

__all__ = ["catalog", "corrections", "formations", "founding", "guests", "sheet", "succession"]
