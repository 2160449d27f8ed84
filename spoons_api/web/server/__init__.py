"""The parts of the gunicorn worker."""
