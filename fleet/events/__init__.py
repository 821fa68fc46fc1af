from fleet.events import catalog, founding, guests, sheet, succession

__all__ = ["catalog", "founding", "guests", "sheet", "succession"]
