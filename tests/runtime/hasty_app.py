"""The real service, in which people go offline after a second or two, and every other wait is as short."""

import os

from spoons_api.engine.rules import presence as rules
from spoons_api.engine.rules import readiness
from spoons_api.games import GAMES
from spoons_api.runtime.table import live, presence
from spoons_api.settings import Settings
from spoons_api.store.redis import presence as node_presence
from spoons_api.web.app import create_app
from spoons_api.web.socket import pings, round_trip

presence.GRACE_MS = 1500
presence.RECONNECT_MS = 3000
rules.JOINING_MS = live.JOINING_MS = 2000
rules.GONE_MS, rules.LISTED_MS, rules.RENEW_LISTING_MS = 3000, 4000, 1500
readiness.COUNTDOWN_MS = 1000
round_trip.UNRESPONSIVE_SECONDS = round_trip.PATIENCE_SECONDS = 1
node_presence.LIFE_MS, node_presence.RENEW_SECONDS = 3000, 0.5
pings.SWEEP_SECONDS = 0.2
app = create_app(Settings.read(os.environ), GAMES)
