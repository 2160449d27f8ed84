-- Sets a pointer to the table `new` if the pointer is unset, expired or equal to `instead_of`. Returns its table.
-- Without `new`, only reads. A pointer is stored as `TABLE EXPIRY`, or as just `TABLE` before it is migrated.
local now, new, lapses_at, instead_of = unpack(ARGV)
local current, kept_until = (redis.call('GET', KEYS[1]) or ''):match('^(%S+) ?(%d*)')
if current and kept_until ~= '' and tonumber(kept_until) <= tonumber(now) then current = nil end
if not new or (current and current ~= instead_of) then return current or false end
redis.call('SET', KEYS[1], new .. ' ' .. lapses_at)
return new
