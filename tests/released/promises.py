"""What an OpenAPI schema promises to a program that was written against it."""

_COMBINERS = ("allOf", "oneOf", "anyOf")


def promises(schema):
    """What it offers, and what it demands: each a set of paths, whatever the components are called."""
    offered, demanded = set(), set()

    def walk(shape, at, within=()):
        if reference := shape.get("$ref"):
            if reference not in within:
                _hash, _components, group, name = reference.split("/")
                walk(schema["components"][group][name], at, (*within, reference))
            return
        offered.update([at], ((*at, "=", repr(value)) for value in shape.get("enum", ())))
        if "type" in shape:
            offered.add((*at, "is", str(shape["type"])))
        if at[1] == "request":
            demanded.update((*at, name) for name in shape.get("required", ()))
            offered.update([(*at, "may be null")] if shape.get("nullable") else ())
        else:
            offered.update((*at, name, "is always there") for name in shape.get("required", ()))
        parts = [*shape.get("properties", {}).items(), *shape.get("content", {}).items()]
        parts += [("[]", shape.get("items")), ("{}", shape.get("additionalProperties"))]
        for name, part in parts:
            if isinstance(part, dict):
                walk(part, (*at, name), within)
        for part in [*(part for key in _COMBINERS for part in shape.get(key, ())), shape.get("schema")]:
            if part:
                walk(part, at, within)

    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            offered.update([(name,), (name, "is called", operation["operationId"])])
            for parameter in operation.get("parameters", ()):
                if reference := parameter.get("$ref"):
                    parameter = schema["components"]["parameters"][reference.rpartition("/")[2]]
                at = (name, parameter["in"], parameter["name"])
                demanded.update([at] if parameter.get("required") else ())
                walk(parameter["schema"], at)
            if body := operation.get("requestBody"):
                walk({key: value for key, value in body.items() if key != "required"}, (name, "request"))
            for status, response in operation["responses"].items():
                walk(response, (name, status))
    return offered, demanded


def broken_promises(old, new):
    (offered, demanded), (offered_now, demanded_now) = promises(old), promises(new)
    # A new operation, or a new optional object, may demand what it likes.
    newly = {each for each in demanded_now - demanded if (each[:-1] if each[1] == "request" else each[:1]) in offered}
    return sorted([("gone", *each) for each in offered - offered_now] + [("now required", *each) for each in newly])
