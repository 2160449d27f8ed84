-- Removes a table's oldest webhook message, if the caller still holds the lease. Returns how many messages are left.
local outbox, state = unpack(KEYS)
if redis.call('HGET', state, 'lease') == ARGV[1] then
  redis.call('LPOP', outbox)
  redis.call('DEL', state)
end
return redis.call('LLEN', outbox)
