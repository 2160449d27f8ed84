-- Stores this node's note of who is connected to a table, and returns the other nodes' unexpired notes.
-- `note` is a space followed by the note's text, or '' to delete the note, or '?' to only read.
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
elseif note ~= '?' and redis.call('EXISTS', log) == 1 then -- A note on a deleted table would stay for ever.
  redis.call('HSET', notes, me, lapses_at .. note)
end
if note ~= '?' and note ~= before then redis.pcall(publish, log, me) end
return others
