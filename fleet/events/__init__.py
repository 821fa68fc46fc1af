from fleet.events import catalog, formations, founding, guests, sheet, succession

__all__ = ["catalog", "formations", "founding", "guests", "sheet", "succession"]
