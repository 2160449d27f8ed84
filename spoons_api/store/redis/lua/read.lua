-- Returns the compressed chunks that overlap a range of log positions, and the uncompressed entries in that range.
-- KEYS[1] is the stream of uncompressed entries. The other keys are streams of chunks.
local first, last, found, plain_from = ARGV[1], ARGV[2], {}, tonumber(ARGV[1])
for index = 2, #KEYS do
  local chunks = redis.call('XRANGE', KEYS[index], first, last)
  local next = last ~= '+' and redis.call('XRANGE', KEYS[index], last + 1, '+', 'COUNT', 1)[1]
  if next and tonumber(next[1]:match('-(%d+)')) <= tonumber(last) then table.insert(chunks, next) end
  for _, chunk in ipairs(chunks) do
    table.insert(found, chunk[2][2])
    plain_from = math.max(plain_from, chunk[1]:match('%d+') + 1)
  end
end
return {found, redis.call('XRANGE', KEYS[1], plain_from, last)}
