"""The store for several processes: Redis or Valkey, as a single server, under Sentinel, or as a cluster."""
