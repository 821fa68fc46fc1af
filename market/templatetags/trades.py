from django import template

from market.events import goods

register = template.Library()
register.filter("goods", goods)
