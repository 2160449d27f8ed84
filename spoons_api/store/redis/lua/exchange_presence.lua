-- Stores this node's note on a table, and returns the other nodes' notes that have not lapsed.
-- `note` is a space and the note's text, or empty to withdraw the note, or '?' to change nothing.
local log, notes = unpack(KEYS)
local me, note, now, lapses_at, publish = unpack(ARGV)
local fields, others, before = redis.call('HGETALL', notes), {}, ''
for index = 1, #fields, 2 do
  local kept_until, text = fields[index + 1]:match('^(%d+)(.*)$')
  if tonumber(kept_until) < tonumber(now) then redis.call('HDEL', notes, fields[index])
  elseif fields[index] == me then before = text
  else table.insert(others, text:sub(2)) end
end
if note == '' then
  redis.call('HDEL', notes, me)
elseif note ~= '?' and redis.call('EXISTS', log) == 1 then -- Nothing would free a note on a table that has gone.
  redis.call('HSET', notes, me, lapses_at .. note)
end
if note ~= '?' and note ~= before then redis.pcall(publish, log, me) end
return others
