"""Redis or Valkey, for any number of processes: one server, one that Sentinel watches over, or a cluster."""
