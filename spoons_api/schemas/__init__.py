"""The wire's shapes. marshmallow checks what comes in, and describes what goes out."""
