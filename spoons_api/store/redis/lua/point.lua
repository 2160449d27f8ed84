-- Points a name to a table, unless it points to another than `instead_of`. Returns the table that it then points to.
-- A pointer is `TABLE LAPSES_AT`. One that has not been migrated yet is only `TABLE`.
local now, new, lapses_at, instead_of = unpack(ARGV)
local current, kept_until = (redis.call('GET', KEYS[1]) or ''):match('^(%S+) ?(%d*)')
if current and kept_until ~= '' and tonumber(kept_until) <= tonumber(now) then current = nil end
if not new or (current and current ~= instead_of) then return current or false end
redis.call('SET', KEYS[1], new .. ' ' .. lapses_at)
return new
