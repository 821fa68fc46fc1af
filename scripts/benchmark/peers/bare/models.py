from django.conf import settings
from django.db import models


class Post(models.Model):
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT)
    html = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
