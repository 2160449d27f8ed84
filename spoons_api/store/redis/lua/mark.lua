-- Makes a dummy write for WAIT to wait on, and leaves no key behind.
-- The first DEL lets the script run even when Redis is out of memory.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], 1)
redis.call('DEL', KEYS[1])
