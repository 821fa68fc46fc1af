"""Merge each language's catalogues, one per area, into the single file that Django reads.

The build hook loads this file by itself, so it imports nothing from the project.
"""

import os
from pathlib import Path


def compile_catalogues(locale: Path, *, only_stale: bool = False) -> list[Path]:
    """Compile each language and return the files. An installed copy has no sources, so there this does nothing."""
    compiled = []
    for language in sorted({source.parent for source in locale.glob("*/*.po")}):
        sources = sorted(language.glob("*.po"))
        target = language / "LC_MESSAGES" / "django.mo"
        target.parent.mkdir(exist_ok=True)
        # The folder's own time changes when a catalogue is removed or renamed.
        newest = max(path.stat().st_mtime_ns for path in [language, *sources])
        if not (only_stale and target.exists() and target.stat().st_mtime_ns > newest):
            _merge(sources, target)
        compiled.append(target)
    return compiled


def _merge(sources: list[Path], target: Path) -> None:
    import polib  # Not installed with the product.

    merged = polib.POFile()
    merged.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=1; plural=0;"}
    for source in sources:
        merged.extend(polib.pofile(str(source), encoding="utf-8"))
    draft = target.with_suffix(f".{os.getpid()}.mo")
    merged.save_as_mofile(str(draft))
    draft.replace(target)
