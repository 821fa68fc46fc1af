from django.urls import path

from forum.views import threads

urlpatterns = [
    path("posts/<int:post_id>/", threads.post, name="post"),
    path("threads/<int:thread_id>/<int:number>/", threads.anchor, name="anchor"),
    path("threads/<int:thread_id>/comment/", threads.comment, name="comment"),
    path("threads/<int:thread_id>/rolls/", threads.rolls, name="rolls"),
    path("threads/<int:thread_id>/rolls.json", threads.roll_log, name="roll_log"),
]
