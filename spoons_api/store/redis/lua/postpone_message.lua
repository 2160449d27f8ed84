-- Delays a table's webhook messages until `due`, if the caller still holds the lease.
local state = KEYS[2]
local lease, due, failures = unpack(ARGV)
if redis.call('HGET', state, 'lease') == lease then
  redis.call('HDEL', state, 'lease') -- Deleting first also lets the script run when Redis is out of memory.
  redis.call('HSET', state, 'due', due, 'failures', failures)
end
