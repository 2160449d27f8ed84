-- Replaces a log's oldest uncompressed entries with two compressed chunks: the indexed entries, and the others.
-- Returns 0 and changes nothing if the log has been packed or replaced since the caller read it.
local log, meta, indexed, packed, packed_indexed = unpack(KEYS)
local first, last, last_id, other_chunk, indexed_chunk, stub = unpack(ARGV)
local ends_with = redis.call('XRANGE', log, last .. '-0', last .. '-0')[1]
if redis.call('HGET', meta, 'plain_from') ~= first or not ends_with or ends_with[2][2] ~= last_id then return 0 end
redis.call('XADD', packed, last .. '-' .. first, 'entries', other_chunk)
redis.call('XADD', packed_indexed, last .. '-' .. first, 'entries', indexed_chunk)
redis.call('HSET', meta, 'plain_from', last + 1)
local later = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1][1]:match('%d+') - last
-- Appends are checked against the id of the log's last entry. If that entry is being packed, a stub keeps its id.
if later == 0 then redis.call('XADD', log, last .. '-1', 'id', last_id, 'body', stub) end
redis.call('XTRIM', log, 'MAXLEN', math.max(later, 1))
redis.call('XTRIM', indexed, 'MAXLEN', #redis.call('XRANGE', indexed, last + 1, '+'))
return 1
