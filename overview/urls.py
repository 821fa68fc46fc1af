from django.urls import path

from overview import chart, feed, guides, health, home, navigation, search

urlpatterns = [
    path("campaigns/<int:campaign_id>/chart/", chart.chart_page, name="chart"),
    path("", home.home, name="home"),
    *(path(f"guides/{page}/", guides.guide_page, {"name": page}, name="guide") for page in guides.PAGES),
    path("campaigns/<int:campaign_id>/", home.campaign_home, name="campaign"),
    path("campaigns/<int:campaign_id>/more/", navigation.more_page, name="more"),
    path("campaigns/<int:campaign_id>/my-voyage/", navigation.my_voyage, name="my_voyage"),
    path("campaigns/<int:campaign_id>/my-fleet/", navigation.my_fleet, name="my_fleet"),
    path("campaigns/<int:campaign_id>/search/", search.search_page, name="search"),
    path("campaigns/<int:campaign_id>/health/", health.campaign_health, name="campaign_health"),
    path("campaigns/<int:campaign_id>/feed.atom", feed.feed, name="feed"),
    path("campaigns/<int:campaign_id>/feed/", feed.subscribe, name="subscribe"),
]
