from django.urls import path

from market import bazaar, market, shop, trade_pages

urlpatterns = [
    path("campaigns/<int:campaign_id>/bazaar/", market.bazaar_page, name="bazaar"),
    path("campaigns/<int:campaign_id>/price-dice/", bazaar.price_dice_page, name="price_dice"),
    path("fleets/<int:fleet_id>/market/", market.market_page, name="market"),
    path("fleets/<int:fleet_id>/shop/", shop.shop_page, name="shop"),
    path("items/<int:item_id>/", bazaar.item_page, name="item"),
    path("fleets/<int:fleet_id>/trades/", trade_pages.trades_page, name="trades"),
    path("fleets/<int:fleet_id>/trades/with/<int:other_fleet_id>/", trade_pages.new_trade, name="new_trade"),
    path("trades/<int:trade_id>/", trade_pages.trade_page, name="trade"),
]
