"""marshmallow schemas, derived from the declared types. They check what comes in, and describe what goes out."""
