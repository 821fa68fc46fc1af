from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from scripts.benchmark.peers.bare.models import Post
from scripts.benchmark.prose import POSTS_PER_PAGE


@login_required
def last_page(request: HttpRequest) -> HttpResponse:
    posts = list(Post.objects.select_related("author").order_by("-pk")[:POSTS_PER_PAGE])
    return render(request, "posts.html", {"reader": request.user, "posts": posts[::-1]})


urlpatterns = [path("", last_page)]
