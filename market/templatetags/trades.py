from django import template

from market.trade_events import goods

register = template.Library()
register.filter("goods", goods)
