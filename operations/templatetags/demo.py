from django import template

from operations.demo.cast import CAST, Person

register = template.Library()


@register.simple_tag
def demo_cast() -> tuple[Person, ...]:
    return CAST
