-- Returns the place and the body of each listing that follows the cursor on one list.
local listings, lists = unpack(KEYS)
local name, cursor, limit = unpack(ARGV)
local rows, prefix = {}, name .. ' '
local members = redis.call('ZREVRANGEBYLEX', lists, '(' .. prefix .. cursor, '[' .. prefix, 'LIMIT', 0, limit)
for _, member in ipairs(members) do
  local place = member:sub(#prefix + 1)
  local listing = redis.call('HGET', listings, place:sub(16)) -- A place is 15 digits of rank, then the table's id.
  table.insert(rows, {place, listing:sub(listing:find('\n') + 1)})
end
return rows
