-- Returns a shard's clock record (see shared_clock.py), first converting a record of format 2.
-- Format 2 stored the string `SKEW SIGNED_AT ...`, and measured expiries on the same clock as SIGNED_AT, so running
-- time resumes from SIGNED_AT. A format 2 node cannot read the converted record, so it refuses the store from then on.
local record = KEYS[1]
if redis.call('TYPE', record).ok == 'string' then
  local skew, signed_at = redis.call('GET', record):match('^(%S+) (%S+)')
  redis.call('DEL', record)
  redis.call('HSET', record, 'format', ARGV[1], 'skew', skew, 'signed_at', signed_at, 'running', signed_at)
end
return redis.call('HMGET', record, 'format', 'skew', 'signed_at', 'running', 'used_at')
