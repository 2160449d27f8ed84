-- Replaces a table's listing in the index, or removes the listing if the new one is empty.
-- All lists share one sorted set, whose members are `LIST SORT_KEY`.
local listings, lists = unpack(KEYS)
local id, new, only_if_newer = unpack(ARGV)

local function each_member(listing, ...)
  local sort_key, names = listing:match('^%d+ (%S+)([^\n]*)')
  for name in names:gmatch('%S+') do
    local command = {...}
    table.insert(command, name .. ' ' .. sort_key)
    redis.call(unpack(command))
  end
end

local old = redis.call('HGET', listings, id)
if old == new then return 0 end
if old and only_if_newer == '1' and tonumber(old:match('%d+')) > tonumber(new:match('%d+')) then return 0 end
if old then each_member(old, 'ZREM', lists) end
if new == '' then return redis.call('HDEL', listings, id) end
redis.call('HSET', listings, id, new)
each_member(new, 'ZADD', lists, 0)
return 1
