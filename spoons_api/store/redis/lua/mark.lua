-- Makes a write for WAIT to wait for, and leaves no key. A full Redis allows a script whose first write is a DEL.
redis.call('DEL', KEYS[1])
redis.call('SET', KEYS[1], 1)
redis.call('DEL', KEYS[1])
