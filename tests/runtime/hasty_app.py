"""The real service, in which people go offline after a second or so, and not after five or fifteen."""

import os

from spoons_api.games import GAMES
from spoons_api.runtime.table import presence
from spoons_api.settings import Settings
from spoons_api.store.redis import presence as node_presence
from spoons_api.web.app import create_app
from spoons_api.web.socket import pulse, round_trip

presence.GRACE_MS = 1500
round_trip.UNRESPONSIVE_SECONDS = round_trip.PATIENCE_SECONDS = 1
node_presence.LIFE_MS, node_presence.RENEW_SECONDS = 3000, 0.5
pulse.SWEEP_SECONDS = 0.2
app = create_app(Settings.read(os.environ), GAMES)
