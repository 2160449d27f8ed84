"""The names in an OpenAPI document that a generated client is built from."""


def public_names(document):
    operations = {
        f"{method} {path} is {operation['operationId']}"
        for path, item in document["paths"].items()
        for method, operation in item.items()
        if method != "parameters"
    }
    schemas = document["components"]["schemas"]
    properties = {f"{name}.{field}" for name, schema in schemas.items() for field in schema.get("properties", ())}
    return operations | schemas.keys() | properties
