"""Generates the OpenAPI document from the declared commands, events and views."""
