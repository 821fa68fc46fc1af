"""Every route of the site, read from the URLconf, so that a new route is tested as soon as it exists.

A parameter named `<model>_id` is filled with a row of that model: `fleet_id` with a Fleet, and `entry_id` with a
row of each model whose name ends in Entry. A parameter that the API declares takes the model that it is declared with.
`other_fleet_id` takes the oldest Fleet.
"""

from itertools import product

from django.apps import apps
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from logbook.moves import MOVE_FORMS
from web.api.operations import SUBJECTS

_WORDS = {"move": [str(next(iter(MOVE_FORMS)))]}
# Following these would end the visit.
_LEAVING = ("/accounts/logout/",)


def routes(patterns=None, prefix=""):
    """Each route's path, as a format string, with the names of its parameters and its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + pattern.pattern.regex.pattern.removeprefix("^")
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, regex)
        else:
            path, names = normalize(regex)[0]
            if f"/{path}" not in _LEAVING:
                yield f"/{path}", names, pattern.callback


def addresses(*preferred):
    """Each route's addresses, with whether a row's id is in them.

    `preferred` rows stand for their models, and the latest row for any other. A model without rows gets an unused id.
    """
    for path, names, _view in routes():
        for address in filled(path, names, preferred, _WORDS):
            yield address, any(name.endswith("_id") for name in names)


def filled(path, names, preferred, words):
    """One route's addresses. `words` has the values of parameters that name no row."""
    values = (_ids(name, preferred) if name.endswith("_id") else words.get(name, ["x"]) for name in names)
    return [path % dict(zip(names, each, strict=True)) for each in product(*values)]


def _ids(name, preferred):
    if name.startswith("other_"):
        model = next(each for each in apps.get_models() if f"other_{each._meta.model_name}_id" == name)
        return [row.pk for row in model.objects.order_by("pk")[:1]] or [1]
    noun = name.removesuffix("_id").replace("_", "")
    named = [model for model in apps.get_models() if model._meta.model_name == noun]
    named = [SUBJECTS[name].model] if name in SUBJECTS else named
    models = named or [model for model in apps.get_models() if model._meta.model_name.endswith(noun)]
    rows = [row for row in preferred if type(row) in models]
    rows += [model.objects.order_by("pk").last() for model in models if model not in map(type, rows)]
    return list(dict.fromkeys(row.pk for row in rows if row)) or [1]
