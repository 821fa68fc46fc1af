"""Catalogue files: CSV, TSV, xlsx and wiki tables as people save them. Nothing here imports Django."""

from fleet.catalog_files.reading import read_catalog, read_catalog_file
from fleet.catalog_files.writing import write_catalog
from rules.voyage.item_checks import check_spec

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-16",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

__all__ = ["CONTENT_TYPES", "check_spec", "read_catalog", "read_catalog_file", "write_catalog"]
