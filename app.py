"""`python app.py` is `spoons serve`, and `app:app` is the WSGI application, for gunicorn's gevent worker."""

import os
import sys

if __name__ == "__main__":
    from spoons_api.cli.main import main

    main(["serve", *sys.argv[1:]])
else:
    from spoons_api.cli.first_lines import start_log
    from spoons_api.games import GAMES
    from spoons_api.settings import Settings
    from spoons_api.web.app import create_app

    settings = Settings.read(os.environ)
    start_log(settings, os.environ)
    app = create_app(settings, GAMES)
