from django import template

from market.trades import goods

register = template.Library()
register.filter("goods", goods)
