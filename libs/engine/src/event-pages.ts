import { defineScript, type RedisClient } from "@tripmate/platform";
import { z } from "zod";

const readUpTo = defineScript(`
  local lines, bytes = {}, 0
  while bytes < tonumber(ARGV[2]) do
    local line = redis.call("LINDEX", KEYS[1], ARGV[1] + #lines)
    if not line then break end
    lines[#lines + 1], bytes = line, bytes + #line
  end
  return lines
`);

const Lines = z.array(z.string());

/** A list's entries after the first `after`. With `pageBytes`, it stops at the one that passes it. */
export async function readLines(
  redis: RedisClient,
  key: string,
  after: number,
  pageBytes?: number,
) {
  if (pageBytes === undefined) return redis.lrange(key, after, -1);
  return Lines.parse(await readUpTo(redis, [key], [after, pageBytes]));
}
