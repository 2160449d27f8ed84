-- Makes a dummy write, so that a following WAIT waits for the replicas to catch up. Leaves no key behind.
-- The first DEL lets the script run even when Redis is out of memory.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], 1)
redis.call('DEL', KEYS[1])
