-- Tries each kind of write that the store uses, so that a missing permission fails the readiness check, not a game.
local key, publish = KEYS[1], ARGV[1]
for _, command in ipairs({{'XADD', '*', 'id', 1}, {'HSET', 'id', 1}, {'ZADD', 1, 1}, {'RPUSH', 1}, {'SET', 1}}) do
  redis.call(command[1], key, unpack(command, 2))
  redis.call('UNLINK', key)
end
if type(redis.pcall(publish, key, '')) == 'table' then
  return redis.error_reply('NOPERM its user needs the right to ' .. publish .. ' on the channels &spoons:*')
end
