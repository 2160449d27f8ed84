import os

from spoons_api.engine.registry import by_name
from spoons_api.games import GAMES
from spoons_api.settings import Settings
from spoons_api.web.app import create_app
from tests.third_game.high_card import HighCard

app = create_app(Settings.read(os.environ), by_name(*GAMES.values(), HighCard()))
