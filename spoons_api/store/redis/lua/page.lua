-- Returns the sort key and the body of up to `limit` listings that follow the cursor, from the list of tables `name`.
local listings, lists = unpack(KEYS)
local name, cursor, limit = unpack(ARGV)
local rows, prefix = {}, name .. ' '
local members = redis.call('ZREVRANGEBYLEX', lists, '(' .. prefix .. cursor, '[' .. prefix, 'LIMIT', 0, limit)
for _, member in ipairs(members) do
  local sort_key = member:sub(#prefix + 1)
  local listing = redis.call('HGET', listings, sort_key:sub(16)) -- A sort key is 15 digits, then the table's id.
  table.insert(rows, {sort_key, listing:sub(listing:find('\n') + 1)})
end
return rows
