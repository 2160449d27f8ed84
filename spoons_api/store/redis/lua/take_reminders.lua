-- Returns the reminders that are due, and hides them from other nodes until `held_until`.
local now, held_until, limit = unpack(ARGV)
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, limit)
for _, member in ipairs(due) do
  -- A full Redis refuses a script whose first write could take memory, and this script must run to free any.
  redis.call('ZREM', KEYS[1], member)
  redis.call('ZADD', KEYS[1], held_until, member)
end
return due
