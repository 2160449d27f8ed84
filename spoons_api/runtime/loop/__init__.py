"""The one loop that gives each table its turns."""
