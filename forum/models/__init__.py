from forum.models.posts import Post, Secret
from forum.models.threads import Thread

__all__ = ["Post", "Secret", "Thread"]
