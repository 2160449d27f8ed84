-- Returns a shard's clock record.
-- Format 2 kept the record as the string `SKEW SIGNED_AT ...`, and gave expiries in the time that it signed with, so
-- running time goes on from there. A node of that release cannot read a hash, and so refuses the store from now on.
local record = KEYS[1]
if redis.call('TYPE', record).ok == 'string' then
  local skew, signed_at = redis.call('GET', record):match('^(%S+) (%S+)')
  redis.call('DEL', record)
  redis.call('HSET', record, 'format', ARGV[1], 'skew', skew, 'signed_at', signed_at, 'running', signed_at)
end
return redis.call('HMGET', record, 'format', 'skew', 'signed_at', 'running', 'used_at')
