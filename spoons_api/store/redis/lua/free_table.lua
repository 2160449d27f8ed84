-- Deletes a table if it has expired. Returns 0 if the table is gone, and otherwise its expiry.
local log, meta = unpack(KEYS)
local now = tonumber(ARGV[1])
if redis.call('EXISTS', log) == 1 then
  local expires_at = tonumber(redis.call('HGET', meta, 'expires_at'))
  if not expires_at then return redis.error_reply('ERR the table has no expiry') end
  if expires_at > now then return expires_at end
end
redis.call('UNLINK', unpack(KEYS))
return 0
