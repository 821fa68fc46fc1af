"""Catalogue files: CSV, TSV and xlsx as people save them. Nothing here imports Django."""

from fleet.catalog_files.checks import check_spec
from fleet.catalog_files.reading import read_catalog
from fleet.catalog_files.writing import write_catalog

__all__ = ["check_spec", "read_catalog", "write_catalog"]
