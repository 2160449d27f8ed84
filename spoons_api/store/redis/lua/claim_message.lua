-- Leases a table's oldest message. Returns the message and its failures, or when to look again, or 0 if there is none.
local outbox, state = unpack(KEYS)
local lease, now, held_until = unpack(ARGV)
local message = redis.call('LINDEX', outbox, 0)
if not message then return 0 end
local holder, due, failures = unpack(redis.call('HMGET', state, 'lease', 'due', 'failures'))
if holder ~= lease and due and tonumber(due) > tonumber(now) then return tonumber(due) end
-- A full Redis allows a script whose first write takes no memory, so a backlog that filled it can still be delivered.
redis.call('HDEL', state, 'lease')
redis.call('HSET', state, 'lease', lease, 'due', held_until)
return {message, tonumber(failures or 0)}
