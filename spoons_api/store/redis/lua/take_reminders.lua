-- Returns the reminders that are due, and hides them from other nodes until `held_until`.
local now, held_until, limit = unpack(ARGV)
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now, 'LIMIT', 0, limit)
for _, member in ipairs(due) do
  -- Deleting first lets the script run when Redis is out of memory, which is when expired tables most need deleting.
  redis.call('ZREM', KEYS[1], member)
  redis.call('ZADD', KEYS[1], held_until, member)
end
return due
