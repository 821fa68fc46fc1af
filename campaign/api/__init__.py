"""What the REST API of every app is made of. Declaring an operation gives it its route and its place in the schema."""

from campaign.api.fields import Count, Input, Name, Output, Prose, Row, TermField
from campaign.api.operations import Access, act, ask, listing, read, subject

__all__ = [
    "Access",
    "Count",
    "Input",
    "Name",
    "Output",
    "Prose",
    "Row",
    "TermField",
    "act",
    "ask",
    "listing",
    "read",
    "subject",
]
