from django.urls import path

from market.views import bazaar, items, market, trades

urlpatterns = [
    path("campaigns/<int:campaign_id>/bazaar/", bazaar.bazaar, name="bazaar"),
    path("fleets/<int:fleet_id>/market/", market.market, name="market"),
    path("fleets/<int:fleet_id>/shop/", market.shop, name="shop"),
    path("items/<int:item_id>/", items.item, name="item"),
    path("fleets/<int:fleet_id>/trades/", trades.trades, name="trades"),
]
