"""Runs bot authors' strategies, either at a live table or against each other in the offline arena."""
