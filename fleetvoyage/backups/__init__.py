"""A whole site in a file: its database as it is, its uploads and its key. See docs/backup.md."""

from fleetvoyage import bundles

FORMAT = bundles.Format(bundles.BACKUP, version=1)
