-- Deletes a pointer (a name for a table) if it has expired. Returns 0 if the pointer is gone, and otherwise its expiry.
local lapses_at = tonumber((redis.call('GET', KEYS[1]) or ''):match(' (%d+)$'))
if lapses_at and lapses_at > tonumber(ARGV[1]) then return lapses_at end
redis.call('DEL', KEYS[1])
return 0
