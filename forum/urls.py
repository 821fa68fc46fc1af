from django.urls import path

from forum import drafts, editing, moderation, posts, rolls, thread_page, thread_stream, threads

urlpatterns = [
    path("campaigns/<int:campaign_id>/board/", threads.board_page, name="board"),
    path("campaigns/<int:campaign_id>/board/new/", threads.new_thread, name="new_thread"),
    path("campaigns/<int:campaign_id>/board/read/", threads.mark_all_read, name="mark_all_read"),
    path("threads/<int:thread_id>/", thread_page.thread_page, name="thread"),
    path("threads/<int:thread_id>/live/", thread_page.live, name="thread_live"),
    path("threads/<int:thread_id>/stream/", thread_stream.thread_stream, name="thread_stream"),
    path("threads/<int:thread_id>/unread/", thread_page.first_unread, name="first_unread"),
    path("threads/<int:thread_id>/read/", thread_page.mark_read, name="mark_read"),
    path("threads/<int:thread_id>/manage/", threads.manage_thread, name="manage_thread"),
    path("threads/<int:thread_id>/<int:number>/preview/", thread_page.anchor_preview, name="anchor_preview"),
    path("posts/<int:post_id>/", thread_page.post_link, name="post"),
    path("threads/<int:thread_id>/<int:number>/", thread_page.anchor, name="anchor"),
    path("threads/<int:thread_id>/comment/", posts.comment_page, name="comment"),
    path("posts/<int:post_id>/edit/", editing.edit_page, name="edit_post"),
    path("posts/<int:post_id>/history/", editing.post_history, name="post_history"),
    path("posts/<int:post_id>/manage/", moderation.manage_post, name="manage_post"),
    path("help/writing/", posts.writing_help, name="writing_help"),
    path("drafts/", drafts.drafts_page, name="drafts"),
    path("drafts/sync/", drafts.sync_drafts, name="sync_drafts"),
    path("threads/<int:thread_id>/rolls/", rolls.rolls_page, name="rolls"),
    path("threads/<int:thread_id>/rolls.json", rolls.download_roll_log, name="roll_log"),
]
