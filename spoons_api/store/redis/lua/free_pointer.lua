-- Deletes a pointer that has lapsed. Returns 0 once the pointer has gone, and otherwise when to look again.
local lapses_at = tonumber((redis.call('GET', KEYS[1]) or ''):match(' (%d+)$'))
if lapses_at and lapses_at > tonumber(ARGV[1]) then return lapses_at end
redis.call('DEL', KEYS[1])
return 0
