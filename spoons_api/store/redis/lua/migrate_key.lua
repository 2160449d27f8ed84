-- Removes the TTL from a key that an earlier release wrote. The script is idempotent.
-- A log or pointer with no stored expiry gets one from its TTL, or from `unknown_ms` if it has no TTL.
local key, meta = unpack(KEYS)
local part, now, unknown_ms = unpack(ARGV)
local ttl = redis.call('PTTL', key)
if ttl == -2 then return end
local ends_at = string.format('%.0f', now + (ttl >= 0 and ttl or unknown_ms))
redis.call('PERSIST', key)
if part == 'log' then
  redis.call('HSETNX', meta, 'expires_at', ends_at)
  redis.call('HSETNX', meta, 'plain_from', 1)
elseif part == 'pointer' and not redis.call('GET', key):find(' ') then
  redis.call('APPEND', key, ' ' .. ends_at)
end
