-- Holds a table's messages back until `due`, if the lease still holds.
local state = KEYS[2]
local lease, due, failures = unpack(ARGV)
if redis.call('HGET', state, 'lease') == lease then
  redis.call('HDEL', state, 'lease') -- As the first write, this also lets the script run on a full Redis.
  redis.call('HSET', state, 'due', due, 'failures', failures)
end
