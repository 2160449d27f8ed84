-- Leases a table's oldest webhook message. Returns the message and its count of failed deliveries.
-- If the message is not due yet, returns its due time. If there is no message, returns 0.
local outbox, state = unpack(KEYS)
local lease, now, held_until = unpack(ARGV)
local message = redis.call('LINDEX', outbox, 0)
if not message then return 0 end
local holder, due, failures = unpack(redis.call('HMGET', state, 'lease', 'due', 'failures'))
if holder ~= lease and due and tonumber(due) > tonumber(now) then return tonumber(due) end
-- A Redis that is out of memory runs a script only if its first write is a deletion. So HDEL comes first, and messages
-- can still be delivered when their backlog has filled Redis.
redis.call('HDEL', state, 'lease')
redis.call('HSET', state, 'lease', lease, 'due', held_until)
return {message, tonumber(failures or 0)}
