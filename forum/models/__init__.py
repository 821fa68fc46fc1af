from forum.models.drafts import Draft
from forum.models.marks import ReadMark, RevealMark
from forum.models.posts import Attachment, HeldReader, Post, Removal, Secret
from forum.models.revisions import Revision, RevisionSecret
from forum.models.threads import Thread

__all__ = [
    "Attachment",
    "Draft",
    "HeldReader",
    "Post",
    "ReadMark",
    "Removal",
    "RevealMark",
    "Revision",
    "RevisionSecret",
    "Secret",
    "Thread",
]
