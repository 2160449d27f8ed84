-- Leases a table's oldest message. Returns the message and its failures, or when to look again, or 0 if there is none.
local outbox, state = unpack(KEYS)
local lease, now, held_until = unpack(ARGV)
local message = redis.call('LINDEX', outbox, 0)
if not message then return 0 end
local holder, due, failures = unpack(redis.call('HMGET', state, 'lease', 'due', 'failures'))
if holder ~= lease and due and tonumber(due) > tonumber(now) then return tonumber(due) end
redis.call('HSET', state, 'lease', lease, 'due', held_until)
return {message, tonumber(failures or 0)}
