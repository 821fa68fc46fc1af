from django.urls import path

from market.views import bazaar, items, market, trades

urlpatterns = [
    path("campaigns/<int:campaign_id>/bazaar/", bazaar.bazaar, name="bazaar"),
    path("campaigns/<int:campaign_id>/price-dice/", bazaar.price_dice, name="price_dice"),
    path("fleets/<int:fleet_id>/market/", market.market, name="market"),
    path("fleets/<int:fleet_id>/shop/", market.shop, name="shop"),
    path("items/<int:item_id>/", items.item, name="item"),
    path("fleets/<int:fleet_id>/trades/", trades.trades, name="trades"),
    path("fleets/<int:fleet_id>/trades/with/<int:other_fleet_id>/", trades.new_trade, name="new_trade"),
    path("trades/<int:trade_id>/", trades.trade, name="trade"),
]
