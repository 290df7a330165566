"""A whole class's zip or folder, sorted into the entries that were handed in."""

from .layouts import Author, Layout
from .reading import Export, HandIn, is_export, read_export, with_note

__all__ = ["Author", "Export", "HandIn", "Layout", "is_export", "read_export", "with_note"]
