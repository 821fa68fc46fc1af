from django.urls import path

from forum.views import board, drafts, rolls, threads, writing

urlpatterns = [
    path("campaigns/<int:campaign_id>/board/", board.board, name="board"),
    path("campaigns/<int:campaign_id>/board/new/", board.new_thread, name="new_thread"),
    path("campaigns/<int:campaign_id>/board/read/", board.mark_all_read, name="mark_all_read"),
    path("threads/<int:thread_id>/", threads.thread_page, name="thread"),
    path("threads/<int:thread_id>/live/", threads.live, name="thread_live"),
    path("threads/<int:thread_id>/unread/", threads.first_unread, name="first_unread"),
    path("threads/<int:thread_id>/read/", threads.mark_read, name="mark_read"),
    path("threads/<int:thread_id>/manage/", board.manage_thread, name="manage_thread"),
    path("threads/<int:thread_id>/<int:number>/preview/", threads.anchor_preview, name="anchor_preview"),
    path("posts/<int:post_id>/", threads.post, name="post"),
    path("threads/<int:thread_id>/<int:number>/", threads.anchor, name="anchor"),
    path("threads/<int:thread_id>/comment/", writing.comment, name="comment"),
    path("posts/<int:post_id>/edit/", writing.edit_post, name="edit_post"),
    path("posts/<int:post_id>/history/", writing.post_history, name="post_history"),
    path("posts/<int:post_id>/manage/", writing.manage_post, name="manage_post"),
    path("help/writing/", writing.writing_help, name="writing_help"),
    path("drafts/", drafts.drafts, name="drafts"),
    path("drafts/sync/", drafts.sync_drafts, name="sync_drafts"),
    path("threads/<int:thread_id>/rolls/", rolls.rolls, name="rolls"),
    path("threads/<int:thread_id>/rolls.json", rolls.roll_log, name="roll_log"),
]
