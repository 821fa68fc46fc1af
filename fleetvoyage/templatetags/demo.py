from django import template

from fleetvoyage.demo.cast import CAST, Person

register = template.Library()


@register.simple_tag
def demo_cast() -> tuple[Person, ...]:
    return CAST
