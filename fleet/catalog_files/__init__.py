"""Catalogue files: CSV, TSV and xlsx as people save them. Nothing here imports Django."""

from fleet.catalog_files.reading import read_catalog

__all__ = ["read_catalog"]
