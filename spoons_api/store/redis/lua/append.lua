-- Appends an entry if the log still ends with the entry `after`. Given no entry, only checks that condition.
-- Returns 1 on success. On a conflict, returns the entries that follow `after` if they are few, and otherwise 0.
-- XADD comes before the other writes, so a Redis that is out of memory refuses the whole script.
local log, meta, indexed, snapshot, outbox = unpack(KEYS)
local after, after_position, max_overtaken, position, id, body, not_after, expires_at, publish, is_indexed, state, listing =
  unpack(ARGV, 1, 12)

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local ends_there = (last and last[2][2] or '') == after
if position then
  local stored = not ends_there and redis.call('XRANGE', log, position, position)[1]
  if stored and stored[2][2] == id then return 1 end
  -- Check `not_after` before reporting a conflict. A late retry's first attempt may have been stored and then moved
  -- into a compressed chunk, where the check above cannot see it.
  local time = redis.call('TIME')
  if time[1] * 1000 + time[2] / 1000 > tonumber(not_after) then
    return redis.error_reply('LATE the append came too late')
  end
end
if not ends_there then
  if not last or tonumber(last[1]:match('%d+')) - after_position > tonumber(max_overtaken) then return 0 end
  local rest = redis.call('XRANGE', log, after_position, '+')
  local first = table.remove(rest, 1)
  return first and first[2][2] == after and rest or 0
end
if not position then return 1 end

redis.call('XADD', log, position .. '-0', 'id', id, 'body', body)
redis.call('HSET', meta, 'expires_at', expires_at)
if position == '1' then redis.call('HSET', meta, 'plain_from', 1) end
if is_indexed then -- Most appends (see `Append.is_bare`) omit this argument and those after it.
  if is_indexed == '1' then redis.call('XADD', indexed, position .. '-0', 'id', id, 'body', body) end
  if state ~= '' then redis.call('SET', snapshot, state) end
  if listing ~= '' then redis.call('HSET', meta, 'listing', listing) end
  for index = 13, #ARGV do redis.call('RPUSH', outbox, ARGV[index]) end
end
redis.pcall(publish, log, position)
return 1
