-- Holds a table's messages back until `due`, if the lease still holds.
local state = KEYS[2]
local lease, due, failures = unpack(ARGV)
if redis.call('HGET', state, 'lease') == lease then
  redis.call('HSET', state, 'lease', '', 'due', due, 'failures', failures)
end
