"""What the REST API of every app is made of. Declaring an operation gives it its route and its place in the schema."""

from campaign.api.fields import (
    DONE,
    Count,
    Extended,
    File,
    Id,
    Ids,
    Input,
    Name,
    NothingSerializer,
    Output,
    Prose,
    Row,
    Search,
    Seen,
    TermField,
)
from campaign.api.operations import Access, act, ask, listing, read, subject

__all__ = [
    "DONE",
    "Access",
    "Count",
    "Extended",
    "File",
    "Id",
    "Ids",
    "Input",
    "Name",
    "NothingSerializer",
    "Output",
    "Prose",
    "Row",
    "Search",
    "Seen",
    "TermField",
    "act",
    "ask",
    "listing",
    "read",
    "subject",
]
